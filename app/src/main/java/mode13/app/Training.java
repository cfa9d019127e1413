package mode13.app;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import mode13.app.cli.Cli;
import mode13.app.io.Scratch;
import mode13.app.launch.DesktopLaunch;
import mode13.app.program.BundledGame;
import mode13.cpu.Memory;
import mode13.cpu.lift.CodeMode;
import mode13.cpu.lift.Lifter;
import mode13.cpu.lift.Placement;
import mode13.cpu.lift.Tracing;

/**
 * The run from which the launcher makes the JVM's AOT cache. What is loaded and run here starts
 * fast later.
 */
public final class Training {
  private static final String SCRIPT =
      """
      wait 500ms
      key Enter
      type "a"
      expect no text "training"
      wait 1s
      quit
      """;

  private static final String SOURCE =
      """
      org 100h
      mov ah, 9
      mov dx, text
      int 21h
      mov ah, 1
      int 21h
      ret
      text: db "hello$"
      """;

  /** Hot enough to be vectorised and to have its x87 instructions compiled. */
  private static final String LOOPS =
      """
      org 100h
      mov bp, 3000
      frame: mov si, 1000h
      mov cx, 1000
      pixels: movq mm0, [si]
      punpcklbw mm0, mm7
      pmullw mm0, mm6
      psrlw mm0, 8
      packuswb mm0, mm0
      paddusb mm0, [si + 4000h]
      movq [si + 4000h], mm0
      add si, 8
      loop pixels
      mov dx, 16
      row: mov cx, 4
      cell: movq mm0, [si]
      pcmpeqb mm0, mm7
      movq [si + 4000h], mm0
      add si, 8
      loop cell
      add si, 288
      dec dx
      jnz row
      emms
      fld1
      mov cx, 200
      sum: fldpi
      fmul st0, st1
      fsin
      fadd st0, st1
      fstp qword [0F00h]
      loop sum
      fstp st0
      dec bp
      jnz frame
      ret
      """;

  /** With what most coursework has, so that the assembler's classes are all loaded. */
  private static final String MASM_SOURCE =
      """
      .model small
      .stack 100h
      count equ 3
      say macro text
      local done
      ifnb <text>
      lea dx, text
      endif
      mov ah, 9
      int 21h
      done:
      endm
      point struc
      x dw 1
      point ends
      .data
      hello db 'hello', 13, 10, '$'
      table dw count dup (?), -1
      where point <>
      .code
      main proc
      mov ax, @data
      mov ds, ax
      mov cx, count * 2 - 1
      again: mov ax, table[si]
      .if al == 1
      call helper
      .endif
      loop again
      say hello
      .exit 0
      main endp
      helper proc near
      push word ptr es:[bx + 2]
      pop where.x
      rep movsb
      ret
      helper endp
      end main
      """;

  private static final String EMU8086_SOURCE =
      """
      include 'emu8086.inc'
      data segment
      ends
      org 100h
      printn 'hello'
      mov ax, value
      call print_num_uns
      hlt
      value dw 5
      define_print_num_uns
      """;

  /** A FAT floppy whose boot sector uses the BIOS, and goes to protected mode and back. */
  private static final String BOOT_DISK =
      """
      org 7C00h
      jmp short start
      db 90h, "MODE13  ", 0, 2, 1, 1, 0, 2, 64, 0, 40h, 1, 0FEh, 1, 0, 8, 0, 1, 0
      times 62 - ($ - $$) db 0
      start: mov ax, 0202h
      mov bx, 7E00h
      mov cx, 2
      int 13h
      mov ax, 0301h
      int 13h
      mov ax, 0E0Ah
      int 10h
      mov ah, 88h
      int 15h
      mov ah, 2
      int 1Ah
      mov ah, 1
      int 16h
      cli
      lgdt [gdt]
      mov eax, cr0
      inc ax
      mov cr0, eax
      push 8
      pop es
      dec ax
      mov cr0, eax
      hlt
      gdt: dw 15, gdt, 0, 0, 0FFFFh, 0, 9200h, 0CFh
      times 510 - ($ - $$) db 0
      dw 0AA55h
      times 160 * 1024 - ($ - $$) db 0
      """;

  /** Each kind of move and of view, so that the first one under any front end loads little. */
  private static final String DEBUG_COMMANDS =
      """
      break helper
      watch table
      step 3
      next 8
      stepi
      regs
      bt
      stack
      disas
      print table
      reverse-step 4
      reverse-stepi
      reverse-next 2
      continue
      reverse-continue
      """;

  /** A limit of CS that ends a block after an instruction or two. */
  private static final int SHORT_LIMIT = 6;

  private Training() {}

  public static void main(String[] args) throws IOException {
    Main.prepare();
    liftEveryOpcode();
    var _ = DesktopLaunch.ofProcess().arguments(List.of());
    try (var scratch = new Scratch()) {
      Path folder = scratch.newFolder();
      String script = write(folder, "script", SCRIPT);
      String batch =
          """
          echo hello > out.txt
          type out.txt
          dir
          copy out.txt in.txt
          for %%f in (a b) do if exist in.txt del in.txt
          if not errorlevel 1 goto end
          :end
          """;
      Cli.execute("run", write(folder, "files.bat", batch));
      Cli.execute(
          "build",
          "--syntax=nasm",
          "-o",
          folder.resolve("JOB.EXE").toString(),
          copy(folder, "training.asm"));
      // Without NASM there is no JOB.EXE, and a JOB.BAT would call itself for ever.
      Cli.execute(
          "run",
          "--headless",
          write(folder, "make.bat", "@echo off\nset a=b\njob a;\njob > out.txt\ncall files\n"));
      Cli.execute(
          "run",
          "--headless",
          "--script=" + script,
          "--report=" + folder.resolve("report.json"),
          "--screenshot=" + folder.resolve("screen.png"),
          write(folder, "hello.asm", SOURCE));
      String masm = write(folder, "masm.asm", MASM_SOURCE);
      Cli.execute("run", masm);
      Cli.execute("run", write(folder, "emu8086.asm", EMU8086_SOURCE));
      Cli.execute("run", "--headless", "--no-check", write(folder, "loops.asm", LOOPS));
      String disk = folder.resolve("disk.img").toString();
      Cli.execute("build", "-o", disk, write(folder, "disk.asm", BOOT_DISK));
      Cli.execute("run", "--headless", "--read-only", disk);
      // The games are long enough to be compiled, in real and in protected mode.
      List<BundledGame> games = BundledGame.all();
      for (BundledGame game : games.subList(0, Math.min(2, games.size()))) {
        Cli.execute(
            "run", "--headless", "--read-only", "--script", script, "--stop-after=3s", game.name());
      }
      System.setIn(new ByteArrayInputStream(DEBUG_COMMANDS.getBytes(US_ASCII)));
      Cli.execute("debug", "--headless", masm);
    }
    System.exit(0);
  }

  /** Each helper that an instruction calls is a lambda, which would take milliseconds to link. */
  private static void liftEveryOpcode() {
    var memory = new Memory(Memory.MEGABYTE);
    var lifter = new Lifter(memory, new BitSet(), Tracing.NONE);
    for (int opcode = 0; opcode < 0x200; opcode++) {
      for (int modRm = 0; modRm < 0x100; modRm++) {
        // Memory and register forms of each group's members, and all of the x87's.
        if (modRm >= 0xC0 ? modRm % 8 == 0 || opcode / 8 == 0xD8 / 8 : (modRm & 0xC7) == 0) {
          int bytes = modRm << 8 | opcode & 0xFF;
          memory.write32(0, opcode < 0x100 ? bytes : bytes << 8 | 0x0F);
          boolean flat = modRm >= 0xC0;
          var mode = new CodeMode(0, SHORT_LIMIT, flat, flat, flat, false, false, 0);
          var _ = lifter.lift(mode, 0, Placement.whole(0));
        }
      }
    }
  }

  private static String write(Path folder, String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private static String copy(Path folder, String resource) throws IOException {
    try (InputStream in = Training.class.getResourceAsStream(resource)) {
      Files.copy(in, folder.resolve(resource));
    }
    return folder.resolve(resource).toString();
  }
}
