package mode13.cpu.x87;

import static mode13.cpu.x87.Encoding.BIAS;
import static mode13.cpu.x87.Encoding.SIGN_SHIFT;

/**
 * Converts ST(0) for a store that can no longer fault, and pops 0 or 1 registers.
 *
 * <p>An unmasked exception must leave memory as it was, so then these return what is there now.
 * {@code segment} is where to find it, at the offset that the instruction has noted.
 */
public final class Stores {
  private static final long DECIMAL_LIMIT = 1_000_000_000_000_000_000L;

  private Stores() {}

  public static int float32(Fpu fpu, int segment, int pops) {
    return (int) narrow(fpu, Format.SINGLE, segment, pops);
  }

  public static long float64(Fpu fpu, int segment, int pops) {
    return narrow(fpu, Format.DOUBLE, segment, pops);
  }

  /** Returns the first eight bytes, and keeps the other two for {@link #upperWord}. */
  public static long float80(Fpu fpu, int segment) {
    Loads.register(fpu, 0);
    if (!Moves.checkOperand(fpu)) {
      return unchangedTenBytes(fpu, segment);
    }
    fpu.pop(1);
    return fpu.operand;
  }

  public static int upperWord(Fpu fpu) {
    return fpu.operandHead;
  }

  public static long integer(Fpu fpu, int bytes, int segment, int pops) {
    int head = fpu.head(0);
    long significand = fpu.significand(0);
    int exponent = (head & ~Encoding.SIGN) - BIAS;
    if (exponent < -1 || exponent >= 8 * bytes - 2 || significand >= 0) {
      return generalInteger(fpu, bytes, segment, pops);
    }
    int sign = head >> SIGN_SHIFT;
    long whole = significand >>> 1 >>> 62 - exponent;
    long fraction = significand << exponent + 1;
    long increment = Rounding.increment(fpu.rounding, sign, whole, fraction);
    fpu.noteRounding(fraction, increment);
    fpu.pop(pops);
    return (whole + increment ^ -sign) + sign;
  }

  /** Packed decimal. Returns the first 16 digits, and keeps the rest for {@link #upperWord}. */
  public static long decimal(Fpu fpu, int segment) {
    Evaluation e = fpu.evaluation;
    boolean fits = roundWithin(e, DECIMAL_LIMIT - 1, DECIMAL_LIMIT - 1);
    if (!finish(fpu, Status.INVALID, 1)) {
      return unchangedTenBytes(fpu, segment);
    }
    if (!fits) {
      fpu.operandHead = e.a.head();
      return e.a.high;
    }
    long digits = 0;
    long rest = e.a.high;
    for (int shift = 0; shift < 64; shift += 4) {
      digits |= rest % 10 << shift;
      rest /= 10;
    }
    fpu.operandHead = e.a.sign << SIGN_SHIFT | (int) (rest / 10 << 4 | rest % 10);
    return digits;
  }

  private static long narrow(Fpu fpu, Format format, int segment, int pops) {
    int head = fpu.head(0);
    long significand = fpu.significand(0);
    int exponent = (head & ~Encoding.SIGN) - BIAS;
    if (exponent < format.minExponent() || exponent >= format.maxExponent() || significand >= 0) {
      return generalNarrow(fpu, format, segment, pops);
    }
    int sign = head >> SIGN_SHIFT;
    long kept = significand >>> 64 - format.precision();
    long fraction = significand << format.precision();
    long increment = Rounding.increment(fpu.rounding, sign, kept, fraction);
    fpu.noteRounding(fraction, increment);
    fpu.pop(pops);
    return pack(format, sign, exponent, kept + increment);
  }

  /** The integer bit, and a carry out of it, add to the exponent field. */
  private static long pack(Format format, int sign, int exponent, long significand) {
    long field = (long) exponent - format.minExponent();
    return ((long) sign << format.signShift() | field << format.fractionBits()) + significand;
  }

  private static long generalNarrow(Fpu fpu, Format format, int segment, int pops) {
    if (Encoding.isZero(fpu.head(0), fpu.significand(0))) {
      long zero = (long) (fpu.head(0) >> SIGN_SHIFT) << format.signShift();
      fpu.clearC1();
      fpu.pop(pops);
      return zero;
    }
    Evaluation e = fpu.evaluation;
    Real a = e.a;
    e.beginWithTop();
    e.flags &= ~Status.DENORMAL;
    e.round(a, format.precision(), format);
    if (!finish(fpu, Status.INVALID | Status.OVERFLOW | Status.UNDERFLOW, pops)) {
      return unchanged(fpu, segment, 0, format.bytes());
    }
    int exponent = a.isFinite() ? a.exponent : format.maxExponent() + 1;
    return pack(format, a.sign, exponent, a.high >>> 64 - format.precision());
  }

  private static long generalInteger(Fpu fpu, int bytes, int segment, int pops) {
    Evaluation e = fpu.evaluation;
    long indefinite = 1L << 8 * bytes - 1;
    boolean fits = roundWithin(e, indefinite - 1, indefinite);
    if (!finish(fpu, Status.INVALID, pops)) {
      return unchanged(fpu, segment, 0, bytes);
    }
    return !fits ? indefinite : e.a.sign == 0 ? e.a.high : -e.a.high;
  }

  /**
   * Leaves the magnitude of ST(0), rounded to a whole number, in a.high, or else the indefinite.
   */
  private static boolean roundWithin(Evaluation e, long maxPositive, long maxNegative) {
    Real a = e.a;
    boolean number = e.beginWithTop();
    e.flags &= ~Status.DENORMAL;
    if (number && !a.isInfinite() && a.exponent < 64) {
      e.roundToInteger(a);
      if (Long.compareUnsigned(a.high, a.sign == 0 ? maxPositive : maxNegative) <= 0) {
        return true;
      }
    }
    if ((e.flags & Status.STACK_FAULT) == 0) {
      e.invalid();
    }
    return false;
  }

  /** Reports the exceptions. Returns false if one of {@code stoppers} is among them, unmasked. */
  private static boolean finish(Fpu fpu, int stoppers, int pops) {
    int flags = fpu.evaluation.flags;
    boolean stores = fpu.masks(flags & stoppers);
    fpu.report(stores ? flags : flags & ~(Status.PRECISION | Status.C1));
    fpu.pop(stores ? pops : 0);
    return stores;
  }

  private static long unchangedTenBytes(Fpu fpu, int segment) {
    fpu.operandHead = (int) unchanged(fpu, segment, 8, 2);
    return unchanged(fpu, segment, 0, 8);
  }

  private static long unchanged(Fpu fpu, int segment, int first, int bytes) {
    int address = fpu.cpu.segment(segment).base() + fpu.dataOffset + first;
    long value = 0;
    for (int i = bytes - 1; i >= 0; i--) {
      value = value << 8 | fpu.cpu.memory().peek8(address + i);
    }
    return value;
  }
}
