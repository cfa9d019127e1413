package mode13.dos;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Map;
import mode13.cpu.Eflags;
import mode13.cpu.Engine;
import mode13.cpu.Reg;
import mode13.cpu.Seg;
import mode13.cpu.state.Cpu;
import mode13.dos.host.Drive;
import mode13.dos.host.LocalHost;
import mode13.dos.host.Names;
import mode13.dos.host.StandardStreams;

/** A machine on some drives, with piped input and captured output. */
public final class DosRig implements StandardStreams, AutoCloseable {
  /** Where {@link #call} has its data segment's free space. */
  public static final int BUFFER = 0x1000;

  public final Machine machine;
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private ByteArrayInputStream input = new ByteArrayInputStream(new byte[0]);
  private boolean keyboard;

  public DosRig(Engine engine, Map<Character, Drive> drives) throws IOException {
    MachineConfig config = MachineConfig.DEFAULT.withMemoryMb(2).withEngine(engine);
    machine = new Machine(config, new LocalHost(drives, this, ZoneOffset.UTC));
  }

  /** The bytes of standard input. */
  public void pipe(String text) {
    input = new ByteArrayInputStream(Names.encode(text));
  }

  /** From now on keys may come. */
  public void attachKeyboard() {
    keyboard = true;
  }

  /** Both output streams, with LF for CR LF. */
  public String output() {
    return Names.decode(output.toByteArray()).replace("\r", "");
  }

  /** Starts a program that does nothing, for {@link #call} to use. */
  public void startIdler() {
    machine.dos().provideFile("IDLE.COM", () -> HexFormat.of().parseHex("EBFECD21EBFE"));
    machine.start("IDLE.COM", "");
    machine.runFor(Duration.ofMillis(1));
  }

  /** Calls INT 21h, and returns AX, negated if the call set carry. */
  public int call(int ax, int bx, int cx, int dx) {
    Cpu cpu = machine.pc().cpu;
    begin(ax, bx, cx, dx);
    while (cpu.eip() != 0x104 || cpu.selector(Seg.CS) != cpu.selector(Seg.DS)) {
      machine.runFor(Duration.ofMillis(1));
    }
    return cpu.flag(Eflags.CF) ? -cpu.get(Reg.AX) : cpu.get(Reg.AX);
  }

  /** Sets up a call of INT 21h for the next run to make. */
  public void begin(int ax, int bx, int cx, int dx) {
    Cpu cpu = machine.pc().cpu;
    cpu.set(Reg.AX, ax);
    cpu.set(Reg.BX, bx);
    cpu.set(Reg.CX, cx);
    cpu.set(Reg.DX, dx);
    cpu.setFlag(Eflags.CF, false);
    cpu.setEip(0x102);
  }

  /** Puts text and a zero in the data segment, and returns the offset. */
  public int put(int offset, String text) {
    machine.pc().memory.writeBytes(address(offset), Names.encode(text + '\0'));
    return offset;
  }

  public String get(int offset, int length) {
    return Names.decode(machine.pc().memory.readBytes(address(offset), length));
  }

  @Override
  public Connection connection() {
    return new Connection(!keyboard, false, keyboard);
  }

  @Override
  public byte[] readInput(int limit, boolean wait) {
    byte[] data = new byte[Math.min(limit, input.available())];
    input.read(data, 0, data.length);
    return data;
  }

  @Override
  public void writeOutput(byte[] data, boolean error) {
    output.writeBytes(data);
  }

  @Override
  public void close() throws IOException {
    machine.close();
  }

  private int address(int offset) {
    return machine.pc().cpu.segment(Seg.DS).base() + offset;
  }
}
