package mode13.cpu.x87;

import static mode13.cpu.x87.Encoding.BIAS;
import static mode13.cpu.x87.Encoding.EXPONENT;
import static mode13.cpu.x87.Encoding.INTEGER_BIT;
import static mode13.cpu.x87.Encoding.SIGN;

/**
 * The four operations and the square root. Each takes ST(0) and the operand latch, puts its result
 * in ST(i), and pops 0 or 1 registers.
 *
 * <p>This is the path for ordinary numbers, written without branches that depend on their bits.
 * {@link GeneralArithmetic} has the other cases.
 */
public final class Arithmetic {
  private Arithmetic() {}

  public static void add(Fpu fpu, int i, int pops) {
    sum(fpu, fpu.head(0), fpu.significand(0), fpu.operandHead, fpu.operand, 0, i, pops);
  }

  /** ST(0) minus the operand. */
  public static void subtract(Fpu fpu, int i, int pops) {
    sum(fpu, fpu.head(0), fpu.significand(0), fpu.operandHead, fpu.operand, SIGN, i, pops);
  }

  public static void subtractReversed(Fpu fpu, int i, int pops) {
    sum(fpu, fpu.operandHead, fpu.operand, fpu.head(0), fpu.significand(0), SIGN, i, pops);
  }

  /** ST(0) over the operand. */
  public static void divide(Fpu fpu, int i, int pops) {
    quotient(fpu, fpu.head(0), fpu.significand(0), fpu.operandHead, fpu.operand, i, pops);
  }

  public static void divideReversed(Fpu fpu, int i, int pops) {
    quotient(fpu, fpu.operandHead, fpu.operand, fpu.head(0), fpu.significand(0), i, pops);
  }

  public static void multiply(Fpu fpu, int i, int pops) {
    int headA = fpu.head(0);
    int headB = fpu.operandHead;
    long a = fpu.significand(0);
    long b = fpu.operand;
    if (!Encoding.areOrdinary(headA, a, headB, b)) {
      GeneralArithmetic.multiply(fpu, headA, a, headB, b, i, pops);
      return;
    }
    long high = Math.unsignedMultiplyHigh(a, b);
    long low = a * b;
    int shift = (int) (~high >>> 63);
    // Adding the signs in the top bit of 16 multiplies them.
    int head = headA + headB - (BIAS - 1) - shift & Encoding.SIGN_AND_EXPONENT;
    deliver(fpu, head, high << shift | low >>> 63 & shift, low << shift, i, pops);
  }

  public static void squareRoot(Fpu fpu) {
    int head = fpu.head(0);
    long a = fpu.significand(0);
    if (Encoding.isOrdinary(head, a) && head < SIGN) {
      int even = head & 1;
      long high = a >>> even;
      long low = (a & even) << 63;
      long root = Bits.squareRoot(high, low);
      deliver(fpu, head + BIAS >> 1, root, Bits.rootFraction(high, low, root), 0, 0);
    } else {
      GeneralArithmetic.squareRoot(fpu);
    }
  }

  /** {@code flip} is SIGN to subtract b. */
  private static void sum(
      Fpu fpu, int headA, long a, int headB, long b, int flip, int i, int pops) {
    int gap = (headA & EXPONENT) - (headB & EXPONENT);
    int shift = Math.abs(gap);
    if (Encoding.areOrdinary(headA, a, headB, b) && shift < 63) {
      int swap = gap + (int) (a - b >> 63) >> 31;
      int differing = headA ^ headB ^ flip;
      long minus = (long) differing << 48 >> 63;
      long big = a ^ (a ^ b) & swap;
      long small = a ^ b ^ big;
      // Each half has 63 bits, and so room for a carry or borrow.
      long low = ((big & 1) << 62) + ((small << 63 - shift >>> 1 ^ minus) - minus);
      long high = (big >>> 1) + (((small >>> 1 >>> shift) + (low >>> 63) ^ minus) - minus);
      if (high != 0) {
        int zeros = Long.numberOfLeadingZeros(high);
        int head = (headA ^ differing & swap) + 1 - zeros;
        deliver(
            fpu,
            head,
            high << zeros | (low & Long.MAX_VALUE) >>> 63 - zeros,
            low << 1 << zeros,
            i,
            pops);
        return;
      }
    }
    GeneralArithmetic.add(fpu, headA, a, headB, b, flip, i, pops);
  }

  private static void quotient(Fpu fpu, int headA, long a, int headB, long b, int i, int pops) {
    if (!Encoding.areOrdinary(headA, a, headB, b)) {
      GeneralArithmetic.divide(fpu, headA, a, headB, b, i, pops);
      return;
    }
    int halve = (int) (~(a - b) >>> 63);
    long low = (a & halve) << 63;
    long quotient = Bits.divide(a >>> halve, low, b);
    int head = headA - headB + (BIAS - 1) + halve & Encoding.SIGN_AND_EXPONENT;
    deliver(fpu, head, quotient, Bits.quotientFraction(low - quotient * b, b), i, pops);
  }

  /** Rounds a normalised result that is far from the ends of the range, and puts it in ST(i). */
  static void deliver(Fpu fpu, int head, long high, long low, int i, int pops) {
    long rounded;
    if (fpu.roundsAsAtReset) {
      long increment = Rounding.toNearest(high, low);
      fpu.noteMaskedRounding(low, increment);
      rounded = high + increment;
    } else {
      rounded = round(fpu, head >> Encoding.SIGN_SHIFT, high, low);
    }
    if (rounded == 0) {
      fpu.set(i, head + 1, INTEGER_BIT);
    } else {
      fpu.set(i, head, rounded);
    }
    fpu.pop(pops);
  }

  /** Returns 0 if the significand overflows. */
  private static long round(Fpu fpu, int sign, long high, long low) {
    int dropped = fpu.droppedBits;
    long fraction = dropped == 0 ? low : high << -dropped | Bits.any(low);
    long increment = Rounding.increment(fpu.rounding, sign, high >>> dropped, fraction);
    fpu.noteRounding(fraction, increment);
    return (high >>> dropped) + increment << dropped;
  }
}
