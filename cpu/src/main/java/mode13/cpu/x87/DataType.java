package mode13.cpu.x87;

/** The memory operands that fit in a long. */
public enum DataType {
  INT16(2),
  INT32(4),
  INT64(8),
  FLOAT32(4) {
    @Override
    public long load(Fpu fpu, long bits) {
      return Loads.widen(
          fpu, Format.SINGLE, (int) bits >>> 31, (int) bits >>> 23 & 0xFF, bits << 40);
    }

    @Override
    public long store(Fpu fpu, int head, long significand) {
      return Stores.narrow(fpu, Format.SINGLE, head, significand);
    }
  },
  FLOAT64(8) {
    @Override
    public long load(Fpu fpu, long bits) {
      return Loads.widen(
          fpu, Format.DOUBLE, (int) (bits >>> 63), (int) (bits >>> 52) & 0x7FF, bits << 11);
    }

    @Override
    public long store(Fpu fpu, int head, long significand) {
      return Stores.narrow(fpu, Format.DOUBLE, head, significand);
    }
  };

  final int bytes;

  DataType(int bytes) {
    this.bytes = bytes;
  }

  /** Returns the exact significand, with its head in {@link Fpu#resultHead}. */
  public long load(Fpu fpu, long bits) {
    return Loads.integer(fpu, bits << -8 * bytes >> -8 * bytes);
  }

  /** Returns the bits to store. It sets flags, but touches no register. */
  public long store(Fpu fpu, int head, long significand) {
    return Stores.integer(fpu, bytes, head, significand);
  }
}
