package mode13.dos.pc;

import mode13.cpu.Cpu;
import mode13.cpu.Eflags;
import mode13.cpu.Memory;
import mode13.cpu.Reg;
import mode13.cpu.Seg;
import mode13.devices.Clock;
import org.jspecify.annotations.Nullable;

/**
 * The system ROM: real code at real addresses, with traps that call services. A far pointer is an
 * int with the segment in its top half.
 */
public final class Rom {
  public static final int SEGMENT = Memory.ROM_START >> 4;
  public static final int TRAP_LENGTH = 4;
  public static final int IRET = 0xCF;
  public static final int RETF = 0xCB;

  /** Above this, things lie at the addresses that IBM gave them. */
  private static final int FIXED_AREA = 0xE000;

  private static final long SERVICE_TIME = 2 * Clock.MICROSECOND;

  private record Entry(String name, Service service) {}

  private final transient Cpu cpu;
  private final transient Clock clock;
  private final transient @Nullable Entry[] services = new Entry[1 << 16];
  private transient Monitor monitor = new Monitor() {};
  private transient int free = 0x100;

  public Rom(Cpu cpu, Clock clock) {
    this.cpu = cpu;
    this.clock = clock;
    int iret = code(IRET);
    for (int vector = 0; vector < 0x100; vector++) {
      // A BIOS leaves the user vectors null, and programs look there for a free one.
      boolean user = vector >= 0x60 && vector < 0x68 || vector >= 0x78;
      setVector(vector, user ? 0 : iret);
    }
  }

  public static int linear(int farPointer) {
    return (farPointer >>> 16 << 4) + (farPointer & 0xFFFF);
  }

  /** The far pointer at which the next code will go. */
  public int here() {
    return SEGMENT << 16 | free;
  }

  /** Appends bytes, and returns a far pointer to them. */
  public int code(int... bytes) {
    int start = here();
    for (int b : bytes) {
      cpu.memory().write8(Memory.ROM_START + free++, b);
    }
    if (free > FIXED_AREA) {
      throw new IllegalStateException("the ROM is full");
    }
    return start;
  }

  /**
   * Appends a trap that calls the service, then {@code tail}, and returns a far pointer to them.
   * The trap's number comes from the name, so a ROM in an old snapshot still means the same.
   */
  public int stub(String name, Service service, int... tail) {
    int id = name.hashCode() & 0xFFFF;
    Entry other = services[id];
    services[id] = new Entry(name, service);
    if (other != null) {
      throw new IllegalStateException(name + " has the same trap number as " + other.name);
    }
    int start = code(0xFE, 0x38, id, id >> 8);
    code(tail);
    return start;
  }

  /** Points a vector at a service that returns by IRET. */
  public void hook(int vector, String name, Service service) {
    setVector(vector, stub(name, service, IRET));
  }

  public int vector(int vector) {
    return cpu.memory().read32(vector * 4);
  }

  public void setVector(int vector, int farPointer) {
    cpu.memory().write32(vector * 4, farPointer);
  }

  /** Changes a flag in the frame that the running service's IRET will pop. */
  public void setReturnFlag(int mask, boolean on) {
    int address = cpu.segment(Seg.SS).base() + (cpu.get(Reg.SP) + 4 & 0xFFFF);
    int flags = cpu.memory().read16(address);
    cpu.memory().write16(address, on ? flags | mask : flags & ~mask);
  }

  /** Halts with interrupts on, and runs the current service again after the next one. */
  public void waitAndRetry() {
    cpu.setEip(cpu.eip() - TRAP_LENGTH);
    cpu.setFlag(Eflags.IF, true);
    cpu.halt();
  }

  public Monitor monitor() {
    return monitor;
  }

  public void setMonitor(Monitor monitor) {
    this.monitor = monitor;
  }

  boolean call(int id) {
    Entry entry = services[id];
    if (entry == null) {
      return false;
    }
    monitor.serviceCalled(entry.name);
    entry.service.call();
    clock.charge(SERVICE_TIME);
    return true;
  }
}
