package mode13.cpu;

/**
 * The part of a segment that the engines read: the linear addresses at which an access is legal and
 * finds plain memory. Both engines check only this, and leave the rest to {@link
 * Segment#translate}. Compiled code reads the fields; only the segment writes them.
 *
 * <p>With paging on it is empty, and the engines ask {@link #pagedAddress} instead.
 */
public abstract sealed class SegmentWindow permits Segment {
  public int base;
  public int limit = 0xFFFF;
  public transient int start;
  public transient int readSpan;
  public transient int writeSpan;

  // The spans; but with paging on, how many bytes from the start are legal.
  public transient long readableBytes;
  public transient long writableBytes;

  /**
   * {@link Mmu#plainAddress} of an offset, or {@link Mmu#NONE} if the segment forbids the access.
   */
  public int pagedAddress(Mmu mmu, int offset, int size, boolean write) {
    return Integer.toUnsignedLong(base + offset - start) + size
            <= (write ? writableBytes : readableBytes)
        ? mmu.plainAddress(base + offset, size, write)
        : Mmu.NONE;
  }

  /** The same with paging off. */
  public int plainAddress(int offset, int size, boolean write) {
    int linear = base + offset;
    return holds(linear, size, start, write ? writeSpan : readSpan) ? linear : Mmu.NONE;
  }

  public static boolean holds(int linear, int size, int start, int span) {
    int at = linear - start;
    return (at | span - size - at) >= 0;
  }

  /** Takes the longest stretch of plain memory in a range, if it beats the window so far. */
  void widen(Memory memory, long from, long to) {
    long last = Math.min(to, memory.plainBytes().length);
    for (long at = from; at < last; ) {
      int hole = memory.nextHole((int) at);
      int span = (int) (Math.min(hole, last) - at);
      if (span > readSpan) {
        start = (int) at;
        readSpan = span;
      }
      at = memory.holeEnd(hole);
    }
  }
}
