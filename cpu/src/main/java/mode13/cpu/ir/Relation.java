package mode13.cpu.ir;

/** A comparison of two 32-bit values. Each is next to its opposite. */
public enum Relation {
  EQUAL,
  NOT_EQUAL,
  LESS,
  GREATER_OR_EQUAL,
  LESS_OR_EQUAL,
  GREATER,
  BELOW,
  ABOVE_OR_EQUAL,
  BELOW_OR_EQUAL,
  ABOVE;

  public Relation opposite() {
    return values()[ordinal() ^ 1];
  }

  public boolean isUnsigned() {
    return compareTo(BELOW) >= 0;
  }

  /** 1 if the relation with this ordinal holds, else 0. No branch in it depends on the data. */
  public static int test(int ordinal, int a, int b) {
    int pair = ordinal >> 1;
    long difference =
        pair >= 3 ? Integer.toUnsignedLong(a) - Integer.toUnsignedLong(b) : (long) a - b;
    long negativeIfTrue = pair == 0 ? Integer.toUnsignedLong(a ^ b) - 1 : difference - (~pair & 1);
    return (int) (negativeIfTrue >>> 63) ^ ordinal & 1;
  }
}
