package mode13.dos;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import mode13.cpu.Eflags;
import mode13.cpu.Reg;
import mode13.cpu.Shutdown;
import mode13.devices.disk.Disk;
import mode13.devices.disk.ImageReader;
import mode13.devices.vga.Frame;
import mode13.dos.course.CoursePlatform;
import mode13.dos.dpmi.Dpmi;
import mode13.dos.host.DosException;
import mode13.dos.host.Drive;
import mode13.dos.host.Host;
import mode13.dos.host.LocalHost;
import mode13.dos.host.Names;
import mode13.dos.kernel.Dos;
import mode13.dos.midpak.Midpak;
import mode13.dos.mouse.Mouse;
import mode13.dos.shell.Shell;
import mode13.firmware.Computer;
import mode13.firmware.bios.Bios;
import mode13.firmware.board.Pc;
import mode13.firmware.boot.BootSource;
import mode13.firmware.video.VideoBios;
import org.jspecify.annotations.Nullable;

/**
 * A PC with DOS, or one that is booted without. It runs only when asked to, on the caller's thread,
 * and on virtual time. Machines share nothing, so each may have a thread of its own.
 */
public final class Machine implements Closeable {
  /** The ways in which a program prints. */
  public enum Writer {
    BIOS,
    CONSOLE,
    HANDLE
  }

  /** The DOS path of the command interpreter. Started with no arguments, it shows its prompt. */
  public static final String INTERPRETER = Shell.PATH;

  /** What {@link MachineConfig#AUTO_SPEED} rises to. */
  private static final double PROTECTED_MODE_MIPS = 200;

  private static final int WRITE_TO_HANDLE = 0x40;

  private final Computer computer;
  private final Mouse mouse;
  private final Dos dos;
  private final Midpak midpak;
  private final Dpmi dpmi;

  @SuppressWarnings("UnusedVariable") // Snapshots reach its state through this field.
  private final CoursePlatform course;

  private boolean speedMayRise;
  private boolean followsCycles;

  private final transient Pc pc;
  private final transient Host host;
  private final transient Host tapped;
  private transient Predicate<Input> inputGate = _ -> true;

  private transient Runnable flushed = () -> {};
  private transient boolean inTeletype;

  /** A machine with the default settings, no standard streams, and this folder as C:. */
  public Machine(Path folder) throws IOException {
    this(MachineConfig.DEFAULT, Drive.direct(folder));
  }

  /** A machine with no standard streams, and only a drive C:. */
  public Machine(MachineConfig config, Drive drive) throws IOException {
    this(config, new LocalHost(Map.of('C', drive), new NoStreams(), ZoneOffset.UTC));
  }

  public Machine(MachineConfig config, Host host) {
    this(config, host, UnaryOperator.identity());
  }

  /** The guest reaches the host through what {@code tap} makes of it, such as a log. */
  public Machine(MachineConfig config, Host host, UnaryOperator<Host> tap) {
    this.host = host;
    tapped = tap.apply(host);
    computer = new Computer(config.memoryMb() << 20, config.engine(), config.date());
    pc = computer.pc;
    Bios bios = computer.bios;
    VideoBios video = computer.video;
    mouse = new Mouse(pc, video);
    dos = new Dos(pc, bios, video, tapped);
    midpak = new Midpak(pc, dos::readFile);
    dpmi = new Dpmi(pc, dos, config.dpmi());
    course = new CoursePlatform(pc, bios, video, mouse, dos, dpmi);

    video.onTeletype(this::copyTeletype);
    dos.addListener(this::programEnded);
    pc.cpu.system().onProtectedMode(this::raiseSpeed);
    speedMayRise = config.mips() == MachineConfig.AUTO_SPEED;
    if (!speedMayRise) {
      pc.clock.setMips(config.mips());
    }
    dos.shell().onCycles(this::setCycles);
    pc.memory.lockRom();
    var line = new HostLine();
    pc.bootDevices.disks.setImages(line);
    pc.bootDevices.onOutput(line);
    pc.bootDevices.setInput(line);
  }

  /** Loads a program or batch file by its DOS path. If it cannot, {@link #outcome} says why. */
  public void start(String program, String arguments) {
    try {
      dos.start(program, arguments);
    } catch (Shutdown e) {
      computer.fail(e);
    }
  }

  /**
   * In place of {@link #start}: takes DOS out of memory, and boots. The files are the {@link
   * Host#readImage images} of the host.
   */
  public void boot(BootSource source, List<Disk> disks) {
    computer.boot(source, disks);
  }

  /** Null unless the machine was booted. */
  public @Nullable BootSource bootSource() {
    return computer.bootSource();
  }

  public boolean isBooted() {
    return bootSource() != null;
  }

  /** Runs until a virtual time in nanoseconds, until the program ends, or until {@link #pause}. */
  public void runUntil(long time) {
    runUntil(time, Long.MAX_VALUE);
  }

  /** The same, but no further than an instruction count. A breakpoint pauses it. */
  public void runUntil(long time, long count) {
    computer.runUntil(time, count, dos::hasEnded);
  }

  public void runFor(Duration time) {
    runUntil(now() + time.toNanos());
  }

  /** For a hook that runs inside {@link #runUntil}: makes it return after this instruction. */
  public void pause() {
    computer.pause();
  }

  /** The same from any thread, though less promptly: after the next service or timer. */
  public void pauseSoon() {
    computer.pauseSoon();
  }

  /** Whether {@link #pause} cut the last run short. */
  public boolean isPaused() {
    return computer.isPaused();
  }

  /** The one way in for what the user does. */
  public void input(Input input) {
    if (!inputGate.test(input)) {
      return;
    }
    // A timer that the last input set off must fire first, however the run is sliced.
    pc.clock.fireDue();
    switch (input) {
      case Input.KeyChange(var key, boolean down) when down -> pc.chipset.keyboard().press(key);
      case Input.KeyChange(var key, _) -> pc.chipset.keyboard().release(key);
      case Input.NationalKey(var key, int character) -> pc.chipset.keyboard().press(key, character);
      case Input.Locks(boolean num, boolean caps) -> computer.bios.setLocks(num, caps);
      case Input.JoystickPlugged _ -> computer.bios.plugJoystick();
      case Input.JoystickChange(var control, boolean down) -> pc.gamePort.set(control, down);
      case Input.Text(var text) -> computer.keys.type(Names.encode(text.replace("\r\n", "\n")));
      case Input.Chord(var keys) -> computer.keys.press(keys);
      case Input.MouseTo(int x, int y) when pc.chipset.mouse().isPlugged() ->
          pc.chipset.mouse().follow(x, y);
      case Input.MouseBy(int dx, int dy) when pc.chipset.mouse().isPlugged() ->
          pc.chipset.mouse().move(dx, dy);
      case Input.MouseButton(int button, boolean down) when pc.chipset.mouse().isPlugged() ->
          pc.chipset.mouse().setButton(button, down);
      case Input.MouseTo(int x, int y) -> mouse.moveTo(x, y);
      case Input.MouseBy(int dx, int dy) -> mouse.moveBy(dx, dy);
      case Input.MouseButton(int button, boolean down) -> mouse.setButton(button, down);
      case Input.Speed(double mips) ->
          pc.clock.setMips(Math.clamp(mips, MachineConfig.MIN_MIPS, MachineConfig.MAX_MIPS));
    }
  }

  /**
   * Takes the speed from a setting of DOSBox's cycles, if it is one, and from now on from the
   * commands that change that. Otherwise a guest has no say in its speed.
   */
  public void followCycles(String setting) {
    followsCycles = true;
    setCycles(setting);
  }

  /** The gate hears each input, and says whether the machine takes it. */
  public void onInput(Predicate<Input> gate) {
    inputGate = gate;
  }

  /** Types text while the machine runs on. A line feed is Enter. */
  public void type(String text) {
    input(new Input.Text(text));
  }

  public boolean isTyping() {
    return computer.keys.isBusy();
  }

  public boolean hasEnded() {
    return computer.failure() != null || dos.hasEnded();
  }

  /** How the program ended, or null while it runs. */
  public @Nullable Outcome outcome() {
    String failure = computer.failure();
    if (failure != null) {
      // With no system to return to, this is how booted code ends.
      boolean halted = isBooted() && pc.cpu.isHalted() && !pc.cpu.flag(Eflags.IF);
      return halted ? new Outcome.Exited(0) : new Outcome.Failed(failure);
    }
    return dos.hasEnded() ? new Outcome.Exited(dos.exitCode()) : null;
  }

  /** Virtual time since the machine was made, in nanoseconds. */
  public long now() {
    return pc.clock.now();
  }

  public Frame screen() {
    return pc.vga.render();
  }

  /** The characters on the screen, a line for each row. */
  public String screenText() {
    return computer.video.screenText();
  }

  /** Whether the program has done something that a terminal could not show or serve. */
  public boolean needsWindow() {
    return computer.video.programDrew()
        || mouse.isInUse()
        || computer.bios.isKeyboardHooked()
        || pc.chipset.mouse().isEnabled();
  }

  /** Whether the program does nothing but wait for a key that nobody is typing. */
  public boolean isWaitingForKey() {
    return computer.isWaitingForKey();
  }

  /** For a host that is being given output: the call by which the program writes it. */
  public Writer writer() {
    if (inTeletype) {
      return Writer.BIOS;
    }
    return isBooted() || pc.cpu.get(Reg.AH) == WRITE_TO_HANDLE ? Writer.HANDLE : Writer.CONSOLE;
  }

  public Pc pc() {
    return pc;
  }

  public Dos dos() {
    return dos;
  }

  public Bios bios() {
    return computer.bios;
  }

  public VideoBios video() {
    return computer.video;
  }

  /** Whether the guest goes by the mouse's motion, so that the host's pointer must be captured. */
  public boolean wantsMouseCapture() {
    return mouse.wantsCapture() || pc.chipset.mouse().isEnabled();
  }

  public Mouse mouse() {
    return mouse;
  }

  public Dpmi dpmi() {
    return dpmi;
  }

  public Host host() {
    return host;
  }

  /** Makes the guest's writes so far visible to other programs. */
  public void flush() {
    if (host instanceof LocalHost local) {
      local.flush();
    }
    flushed.run();
  }

  /** For whoever else holds writes of the guest, such as those to a booted disk. */
  public void onFlush(Runnable listener) {
    flushed = listener;
  }

  /** Finishes the guest's writes, and lets go of the host's files. */
  @Override
  public void close() throws IOException {
    if (host instanceof LocalHost local) {
      local.close();
    }
  }

  private void copyTeletype(int character) {
    inTeletype = true;
    tapped.writeOutput(new byte[] {(byte) character}, false);
    inTeletype = false;
  }

  private void programEnded(int psp, boolean staysResident) {
    if (!staysResident) {
      midpak.programEnded(psp);
    }
  }

  private void setCycles(String setting) {
    Cycles cycles = followsCycles ? Cycles.parse(setting, PROTECTED_MODE_MIPS) : null;
    if (cycles != null) {
      speedMayRise = cycles.rises();
      pc.clock.setMips(cycles.mips());
    }
  }

  private void raiseSpeed() {
    if (speedMayRise) {
      speedMayRise = false;
      pc.clock.setMips(PROTECTED_MODE_MIPS);
    }
  }

  /** What a booted machine's devices have of the host. */
  private final class HostLine implements ImageReader, IntConsumer, IntSupplier {
    @Override
    public byte[] read(int image, long position, int length) {
      try {
        return Arrays.copyOf(tapped.readImage(image, position, length), length);
      } catch (DosException e) {
        throw new Shutdown("cannot read an image: " + e.getMessage());
      }
    }

    @Override
    public int getAsInt() {
      byte[] next = tapped.readInput(1, false);
      return next.length == 0 ? -1 : next[0] & 0xFF;
    }

    @Override
    public void accept(int character) {
      tapped.writeOutput(new byte[] {(byte) character}, false);
    }
  }
}
