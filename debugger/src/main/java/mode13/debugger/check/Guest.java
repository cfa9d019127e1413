package mode13.debugger.check;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.dec.ByteArrayCodeReader;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.nasm.NasmFormatter;
import mode13.cpu.Cpu;
import mode13.cpu.Memory;
import mode13.cpu.Reg;
import mode13.cpu.Seg;
import mode13.cpu.Segment;
import mode13.cpu.system.Descriptor;
import mode13.debugger.Symbols.Label;
import mode13.debugger.Symbols.Line;
import mode13.debugger.symbols.ProgramSymbols;
import mode13.dos.Machine;

/** A machine and its program's symbols, with ways to look that the guest cannot notice. */
public final class Guest {
  private static final int LONGEST_INSTRUCTION = 15;

  public final Machine machine;
  public final Cpu cpu;
  public final ProgramSymbols symbols;
  final Memory memory;

  public Guest(Machine machine, ProgramSymbols symbols) {
    this.machine = machine;
    this.symbols = symbols;
    cpu = machine.pc().cpu;
    memory = cpu.memory();
  }

  /** Up to four bytes. */
  public int peek(int linear, int size) {
    int value = 0;
    for (int i = size - 1; i >= 0; i--) {
      value = value << 8 | memory.peek8(linear + i);
    }
    return value;
  }

  public byte[] peekBytes(int linear, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) memory.peek8(linear + i);
    }
    return bytes;
  }

  /** An offset in a register such as EDX, of which 16-bit code sets only the low half. */
  public int offset(Reg wide) {
    return cpu.segment(Seg.CS).isBig() ? cpu.get(wide) : cpu.get(wide) & 0xFFFF;
  }

  public boolean isInRom() {
    return memory.isRom(cpu.segment(Seg.CS).base() + cpu.eip());
  }

  /** The linear address of the top of the stack. */
  public int stackTop() {
    return cpu.linear(Seg.SS, cpu.stackPointer());
  }

  /** A far address, in the processor's present mode. */
  Site site(int selector, int offset) {
    if (!cpu.system().isProtected()) {
      return new Site(selector, selector << 4, offset, false);
    }
    long descriptor = cpu.system().tables().find(selector).orElse(0);
    return new Site(selector, Descriptor.base(descriptor), offset, isBig(descriptor));
  }

  /** Where a real-mode vector points. */
  public Site handler(int vector) {
    int segment = peek(vector * 4 + 2, 2);
    return new Site(segment, segment << 4, peek(vector * 4, 2), false);
  }

  Instruction decode(Site site) {
    var reader = new ByteArrayCodeReader(peekBytes(site.linear(), LONGEST_INSTRUCTION));
    return new Decoder(site.wide() ? 32 : 16, reader, Integer.toUnsignedLong(site.offset()))
        .decode();
  }

  /** The instruction in NASM's syntax, between backquotes. */
  String quote(Site site) {
    var formatter = new NasmFormatter();
    formatter.getOptions().setSpaceAfterOperandSeparator(true);
    var text = new StringOutput();
    formatter.format(decode(site), text);
    return "`" + text + "`";
  }

  boolean hasSource(Site site) {
    return symbols.lineAt(site.linear()) != null;
  }

  /** As {@code sum.asm:12}, else as {@link #routine} says. */
  public String place(Site site) {
    Line line = symbols.lineAt(site.linear());
    return line != null ? line.toString() : routine(site);
  }

  /** As {@code draw+3 (0192:0105)}, or with no label as {@code 0192:0105}. */
  String routine(Site site) {
    return symbols.labelAt(site.linear()) == null
        ? site.toString()
        : name(site.linear()) + " (" + site + ")";
  }

  /** As {@code buffer} or {@code buffer+3}; empty if no label is before the address. */
  public String name(int linear) {
    Label label = symbols.labelAt(linear);
    if (label == null) {
      return "";
    }
    return label.linear() == linear ? label.name() : label.name() + "+" + (linear - label.linear());
  }

  private static boolean isBig(long descriptor) {
    return (Descriptor.attributes(descriptor) & Segment.BIG) != 0;
  }
}
