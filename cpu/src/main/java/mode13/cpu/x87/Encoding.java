package mode13.cpu.x87;

/**
 * How a register is held: a significand, and a <i>head</i> of sign and biased exponent with the tag
 * above them, so that one test of the head decides whether a fast path applies.
 */
final class Encoding {
  static final int BIAS = 0x3FFF;
  static final int EXPONENT = 0x7FFF;
  static final int SIGN = 0x8000;
  static final int SIGN_SHIFT = 15;
  static final int SIGN_AND_EXPONENT = SIGN | EXPONENT;
  static final int EMPTY = 1 << 16;

  /** Marks a memory operand that was a denormal, infinity or NaN in its own narrower format. */
  static final int WIDENED = 1 << 17;

  static final long INTEGER_BIT = 1L << 63;
  static final long QUIET_BIT = 1L << 62;
  static final long INDEFINITE = INTEGER_BIT | QUIET_BIT;

  private static final int LOWEST_ORDINARY = 0x3000;
  private static final int NOT_ORDINARY = 0x6000 | EMPTY | WIDENED;

  private Encoding() {}

  /** Normal, and between 2^-4095 and 2^4097, so that no operation can overflow or underflow. */
  static boolean isOrdinary(int head, long significand) {
    return (head - LOWEST_ORDINARY & NOT_ORDINARY) == 0 && significand < 0;
  }

  static boolean areOrdinary(int headA, long a, int headB, long b) {
    return ((headA - LOWEST_ORDINARY | headB - LOWEST_ORDINARY) & NOT_ORDINARY) == 0 && (a & b) < 0;
  }

  static boolean isZero(int head, long significand) {
    return (head & ~SIGN) == 0 && significand == 0;
  }

  static boolean isOrdinaryOrZero(int head, long significand) {
    return isOrdinary(head, significand) || isZero(head, significand);
  }

  static boolean isEmpty(int head) {
    return (head & EMPTY) != 0;
  }
}
