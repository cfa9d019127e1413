package mode13.cpu.system;

import java.util.OptionalLong;
import mode13.cpu.Fault;
import mode13.cpu.Memory;
import mode13.cpu.Segment;

/** The four registers that locate descriptor tables and the task, and the look-up of selectors. */
public final class DescriptorTables {
  /** The limit of the real-mode vector table. */
  public static final int IVT_LIMIT = 0x3FF;

  public final TableRegister gdtr = new TableRegister(0xFFFF);
  public final TableRegister idtr = new TableRegister(IVT_LIMIT);
  public final Segment ldtr = new Segment();
  public final Segment tr = new Segment();

  private final transient Memory memory;

  DescriptorTables(Memory memory) {
    this.memory = memory;
    ldtr.load(0, 0, 0, 0);
    tr.load(0, 0, 0, 0);
  }

  /** The descriptor that a selector names, unless it is null or outside its table. */
  public OptionalLong find(int selector) {
    return contains(selector)
        ? OptionalLong.of(Descriptor.read(memory, address(selector)))
        : OptionalLong.empty();
  }

  /** The descriptor that a selector names. If there is none, it is a fault with this vector. */
  long fetch(int selector, int vector) {
    if (!contains(selector)) {
      throw Selector.fault(vector, selector, whyMissing(selector));
    }
    return Descriptor.read(memory, address(selector));
  }

  /** As {@link #fetch}, for the kinds of descriptor that only the GDT may hold. */
  long fetchGlobal(int selector, int vector) {
    if (Selector.isLocal(selector)) {
      throw Selector.fault(vector, selector, "must be in the GDT");
    }
    return fetch(selector, vector);
  }

  /** Loads a checked code or data descriptor, and marks it accessed. */
  void load(Segment segment, int selector, long descriptor) {
    int attributes = Descriptor.attributes(descriptor);
    if ((attributes & Segment.ACCESSED) == 0) {
      setAccessBit(selector, Segment.ACCESSED, true);
    }
    segment.load(
        selector,
        Descriptor.base(descriptor),
        Descriptor.limit(descriptor),
        attributes | Segment.ACCESSED);
  }

  void loadLdt(int selector, int invalidVector, int absentVector) {
    if (Selector.isNull(selector)) {
      ldtr.load(selector, 0, 0, 0);
      return;
    }
    long descriptor = fetchGlobal(selector, invalidVector);
    if (Descriptor.type(descriptor) != Descriptor.LDT) {
      throw Selector.fault(invalidVector, selector, "is not an LDT");
    }
    requirePresent(descriptor, selector, absentVector);
    Descriptor.load(ldtr, selector, descriptor);
  }

  /** The descriptor of a TSS that is present, and busy or not as asked. */
  long fetchTss(int selector, boolean busy, int vector) {
    long descriptor = fetchGlobal(selector, vector);
    if (!Descriptor.is(descriptor, busy ? Descriptor.TSS | Descriptor.BUSY : Descriptor.TSS)) {
      throw Selector.fault(
          vector, selector, busy ? "is not a busy TSS" : "is not an available TSS");
    }
    requirePresent(descriptor, selector, Fault.NP);
    return descriptor;
  }

  void loadTask(int selector, long descriptor) {
    setAccessBit(selector, Descriptor.BUSY, true);
    Descriptor.load(tr, selector, descriptor);
  }

  void setAccessBit(int selector, int bit, boolean on) {
    int address = address(selector) + Descriptor.ACCESS_BYTE;
    int access = memory.read8(address);
    memory.write8(address, on ? access | bit : access & ~bit);
  }

  static void requirePresent(long descriptor, int selector, int vector) {
    if (!Descriptor.isPresent(descriptor)) {
      throw Selector.fault(vector, selector, "is not present");
    }
  }

  private boolean contains(int selector) {
    return !Selector.isNull(selector)
        && Integer.compareUnsigned(selector | 7, limit(selector)) <= 0;
  }

  private int limit(int selector) {
    return Selector.isLocal(selector) ? ldtr.limit() : gdtr.limit();
  }

  private int address(int selector) {
    return (Selector.isLocal(selector) ? ldtr.base() : gdtr.base()) + Selector.offset(selector);
  }

  private String whyMissing(int selector) {
    if (Selector.isNull(selector)) {
      return "is null";
    }
    String table = Selector.isLocal(selector) ? "LDT" : "GDT";
    return "is past the " + table + "'s limit of " + Selector.hex(limit(selector));
  }
}
