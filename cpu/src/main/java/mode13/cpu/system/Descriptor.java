package mode13.cpu.system;

import mode13.cpu.Memory;
import mode13.cpu.Segment;

/** The fields of a descriptor, which is held in a long so that loading one allocates nothing. */
public final class Descriptor {
  public static final int SIZE = 8;

  // Types of system descriptors. The 386 forms add WIDE.
  public static final int TSS = 1;
  public static final int LDT = 2;
  public static final int CALL_GATE = 4;
  public static final int TASK_GATE = 5;
  public static final int INTERRUPT_GATE = 6;
  public static final int TRAP_GATE = 7;
  public static final int WIDE = 8;

  /** Set in the type of a TSS whose task is running or suspended. */
  public static final int BUSY = 2;

  public static final int DPL_SHIFT = 5;

  /** Where the access byte lies in a descriptor. */
  static final int ACCESS_BYTE = 5;

  private static final int TYPE_MASK = 0x1F;
  private static final int ATTRIBUTE_MASK = 0xF0FF;
  private static final int MAX_BYTE_LIMIT = 0xFFFFF;
  private static final int PAGE_SHIFT = 12;
  private static final int CODE_SEGMENT = Segment.NOT_SYSTEM | Segment.CODE;

  private Descriptor() {}

  /** A segment's descriptor. The limit is in bytes, and decides the granularity. */
  public static long segment(int base, int limit, int attributes) {
    boolean pages = Integer.compareUnsigned(limit, MAX_BYTE_LIMIT) > 0;
    long field = pages ? limit >>> PAGE_SHIFT : limit;
    int bits = pages ? attributes | Segment.GRANULAR : attributes & ~Segment.GRANULAR;
    return withAttributes(withBase(field & 0xFFFF | field >> 16 << 48, base), bits);
  }

  public static long gate(int selector, int offset, int access) {
    return offset & 0xFFFFL
        | (long) selector << 16
        | (long) access << 40
        | (long) (offset >>> 16) << 48;
  }

  public static long read(Memory memory, int address) {
    return Integer.toUnsignedLong(memory.read32(address)) | (long) memory.read32(address + 4) << 32;
  }

  public static void write(Memory memory, int address, long descriptor) {
    memory.write32(address, (int) descriptor);
    memory.write32(address + 4, (int) (descriptor >>> 32));
  }

  public static int base(long descriptor) {
    return (int) (descriptor >>> 16) & 0xFFFFFF | (int) (descriptor >>> 56) << 24;
  }

  public static long withBase(long descriptor, int base) {
    return descriptor & 0x00FFFF000000FFFFL | (base & 0xFFFFFFL) << 16 | (long) (base >>> 24) << 56;
  }

  /** In bytes. */
  public static int limit(long descriptor) {
    int field = (int) descriptor & 0xFFFF | (int) (descriptor >>> 32) & 0xF0000;
    return has(descriptor, Segment.GRANULAR) ? field << PAGE_SHIFT | 0xFFF : field;
  }

  /** In the layout of {@link Segment#attributes}. */
  public static int attributes(long descriptor) {
    return (int) (descriptor >>> 40) & ATTRIBUTE_MASK;
  }

  public static long withAttributes(long descriptor, int attributes) {
    return descriptor & ~((long) ATTRIBUTE_MASK << 40) | (long) (attributes & ATTRIBUTE_MASK) << 40;
  }

  public static int dpl(long descriptor) {
    return attributes(descriptor) >> DPL_SHIFT & 3;
  }

  public static boolean isPresent(long descriptor) {
    return has(descriptor, Segment.PRESENT);
  }

  public static boolean isSystem(long descriptor) {
    return !has(descriptor, Segment.NOT_SYSTEM);
  }

  public static boolean isCode(long descriptor) {
    return has(descriptor, CODE_SEGMENT);
  }

  static boolean isConforming(long descriptor) {
    return has(descriptor, CODE_SEGMENT | Segment.DIRECTION);
  }

  static boolean isReadable(long descriptor) {
    return isCode(descriptor) ? has(descriptor, Segment.READ_WRITE) : !isSystem(descriptor);
  }

  static boolean isWritable(long descriptor) {
    return !isCode(descriptor) && has(descriptor, Segment.NOT_SYSTEM | Segment.READ_WRITE);
  }

  /** The type with the S bit, so that no code or data segment equals a system type. */
  static int type(long descriptor) {
    return attributes(descriptor) & TYPE_MASK;
  }

  /** Whether this is the 286 or the 386 form of a system type. */
  static boolean is(long descriptor, int type) {
    return (type(descriptor) & ~WIDE) == type;
  }

  /** Whether code at this privilege level may use the descriptor through this selector. */
  static boolean isVisible(long descriptor, int selector, int cpl) {
    return isConforming(descriptor) || dpl(descriptor) >= Math.max(cpl, Selector.rpl(selector));
  }

  static int gateSelector(long gate) {
    return (int) gate >>> 16;
  }

  static int gateOffset(long gate) {
    return (int) gate & 0xFFFF | (has(gate, WIDE) ? (int) (gate >>> 48) << 16 : 0);
  }

  /** The size in bytes of what a gate pushes. */
  static int gateSize(long gate) {
    return has(gate, WIDE) ? 4 : 2;
  }

  static int gateParameters(long gate) {
    return (int) (gate >>> 32) & 0x1F;
  }

  static boolean has(long descriptor, int bits) {
    return (attributes(descriptor) & bits) == bits;
  }

  /** Fills a segment register's cache, with no check. */
  public static void load(Segment segment, int selector, long descriptor) {
    segment.load(selector, base(descriptor), limit(descriptor), attributes(descriptor));
  }
}
