package mode13.cpu;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One bit for each byte of memory, set where a write needs a closer look. */
public final class Guards {
  /** Lets a 16-bit read of the map start at its last byte. */
  private static final int SLACK = 8;

  private static final int PAGE_BITS = 10;

  private byte[] map;

  /** A bit for each page, set if a byte in it has been guarded since all were last cleared. */
  private long[] pages;

  /** Comparing with this is the quickest way to look for a set bit. */
  private final byte[] clear = new byte[1024];

  private @Nullable Tlb tlb;

  Guards(int memorySize) {
    map = new byte[memorySize / 8 + SLACK];
    pages = new long[(memorySize >> PAGE_BITS) / Long.SIZE + 1];
  }

  /** From now on it hears of each guard that is set. */
  void reportTo(Tlb tlb) {
    this.tlb = tlb;
  }

  void grow(int memorySize) {
    map = Arrays.copyOf(map, memorySize / 8 + SLACK);
    pages = Arrays.copyOf(pages, (memorySize >> PAGE_BITS) / Long.SIZE + 1);
  }

  /** Byte n holds the bits of addresses 8n to 8n + 7, lowest first. */
  public byte[] map() {
    return map;
  }

  /** The quick test: false only if none of the 8 bytes at this address is guarded. */
  public boolean isNear(int address) {
    return Unchecked.get(map, address >> 3, 2) != 0;
  }

  /** Whether any of up to 8 bytes is guarded. */
  public boolean hits(int address, int size) {
    int bits = map[address >> 3] & 0xFF | map[(address >> 3) + 1] << 8;
    return (bits >> (address & 7) & (1 << size) - 1) != 0;
  }

  /** Whether any byte of a range that is not empty is guarded. */
  public boolean hitsRange(int address, int length) {
    if (length <= 8) {
      return hits(address, length);
    }
    int end = address + length;
    if (!hitsPages(address >> PAGE_BITS, end - 1 >> PAGE_BITS)) {
      return false;
    }
    for (int i = (address >> 3) + 1; i < end >> 3; i += clear.length) {
      int count = Math.min((end >> 3) - i, clear.length);
      if (Arrays.mismatch(map, i, i + count, clear, 0, count) >= 0) {
        return true;
      }
    }
    return hits(address, 8) || hits(end - 8, 8);
  }

  public void set(int start, int length) {
    if (tlb != null) {
      tlb.guarded(start, length);
    }
    fill(start, start + length, -1);
    for (int page = start >> PAGE_BITS; page << PAGE_BITS < start + length; page++) {
      pages[page / Long.SIZE] |= 1L << page;
    }
  }

  /** Only for a range that {@link Memory#guardsOnlyCode}, once that code has been let go. */
  public void clear(int start, int length) {
    fill(start, start + length, 0);
    for (int page = Math.ceilDiv(start, 1 << PAGE_BITS);
        page < start + length >> PAGE_BITS;
        page++) {
      pages[page / Long.SIZE] &= ~(1L << page);
    }
  }

  private boolean hitsPages(int first, int last) {
    long bits = pages[first >> 6] & -1L << first;
    for (int word = first >> 6; word < last >> 6; word++) {
      if (bits != 0) {
        return true;
      }
      bits = pages[word + 1];
    }
    return (bits & -1L >>> ~last) != 0;
  }

  private void fill(int start, int end, int bits) {
    for (int at = start; at < end; at++) {
      if ((at & 7) == 0 && end - at >= 8) {
        Arrays.fill(map, at >> 3, end >> 3, (byte) bits);
        at = (end & ~7) - 1;
      } else {
        map[at >> 3] ^= (byte) ((map[at >> 3] ^ bits) & 1 << (at & 7));
      }
    }
  }
}
