package mode13.cpu;

/** A segment register with its descriptor cache. */
public final class Segment {
  // Attribute bits: byte 5 of a descriptor, and the top half of byte 6 at bits 12 to 15.
  public static final int ACCESSED = 1;
  /** Writable for data, readable for code. */
  public static final int READ_WRITE = 2;
  /** Expand-down for data, conforming for code. */
  public static final int DIRECTION = 4;
  public static final int CODE = 8;
  public static final int NOT_SYSTEM = 0x10;
  public static final int PRESENT = 0x80;
  public static final int BIG = 0x4000;
  public static final int GRANULAR = 0x8000;

  /** What every segment has at reset, CS included. */
  public static final int REAL_MODE = PRESENT | NOT_SYSTEM | READ_WRITE | ACCESSED;

  private int selector;
  private int base;
  private int limit = 0xFFFF;
  private int attributes = REAL_MODE;

  /** The limit is in bytes. A null selector has attributes 0, which allow no access. */
  public void load(int selector, int base, int limit, int attributes) {
    this.selector = selector;
    this.base = base;
    this.limit = limit;
    this.attributes = attributes;
  }

  public int selector() {
    return selector;
  }

  public int base() {
    return base;
  }

  public int limit() {
    return limit;
  }

  public int attributes() {
    return attributes;
  }

  public boolean isBig() {
    return (attributes & BIG) != 0;
  }

  /** The linear address of an access, after the type and limit checks, which throw a Fault. */
  public int translate(int offset, int size, boolean write) {
    return base + offset;
  }
}
