package mode13.cpu;

/** Device memory whose accesses have effects, addressed physically, 1, 2 or 4 bytes at a time. */
public interface Mmio {
  /** A read may be repeated, so repeating it must be harmless. */
  int read(int address, int size);

  void write(int address, int size, int value);

  /** REP MOVSB upwards, with both ranges in the device. */
  default void copy(int from, int to, int length) {
    for (int i = 0; i < length; i++) {
      write(to + i, 1, read(from + i, 1));
    }
  }

  /**
   * Writes bytes upwards: those of {@code data} from {@code offset}, with the index cut by {@code
   * mask}.
   */
  default void writeAll(int to, int length, byte[] data, int offset, int mask) {
    for (int i = 0; i < length; i++) {
      write(to + i, 1, data[offset + (i & mask)] & 0xFF);
    }
  }

  /** Reads one byte with no effect on the device. */
  int peek(int address);
}
