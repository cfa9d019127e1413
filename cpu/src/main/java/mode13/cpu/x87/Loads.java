package mode13.cpu.x87;

import static mode13.cpu.x87.Encoding.BIAS;
import static mode13.cpu.x87.Encoding.INTEGER_BIT;
import static mode13.cpu.x87.Encoding.SIGN;
import static mode13.cpu.x87.Encoding.SIGN_SHIFT;
import static mode13.cpu.x87.Encoding.WIDENED;

/**
 * Fills the operand latch, which is always exact, and pushes it. The IR wants a result from a call
 * with a wide argument, so those return the significand.
 */
public final class Loads {
  private Loads() {}

  public static void register(Fpu fpu, int i) {
    latch(fpu, fpu.head(i), fpu.significand(i));
  }

  public static void float32(Fpu fpu, int bits) {
    widen(fpu, Format.SINGLE, bits >>> 31, bits >>> 23 & 0xFF, (long) bits << 40);
  }

  public static long float64(Fpu fpu, long bits) {
    return widen(fpu, Format.DOUBLE, (int) (bits >>> 63), (int) (bits >>> 52) & 0x7FF, bits << 11);
  }

  public static long float80(Fpu fpu, long significand, int signExponent) {
    return latch(fpu, signExponent, significand);
  }

  public static long integer(Fpu fpu, long value) {
    return magnitude(fpu, (int) (value >> 63) & SIGN, Math.abs(value));
  }

  /** Packed decimal: 16 digits in {@code low}, then two more and the sign. */
  public static long decimal(Fpu fpu, long low, int high) {
    long value = (high >> 4 & 15) * 10L + (high & 15);
    for (int shift = 60; shift >= 0; shift -= 4) {
      value = value * 10 + (low >>> shift & 15);
    }
    return magnitude(fpu, high & SIGN, value);
  }

  /** It is rounded as the control word says, but raises no exception. */
  public static void constant(Fpu fpu, Constant constant) {
    long increment = Rounding.increment(fpu.rounding, 0, constant.high(), constant.low());
    latch(fpu, constant.exponent() + BIAS, constant.high() + increment);
  }

  public static void push(Fpu fpu) {
    if (fpu.operandHead > Encoding.SIGN_AND_EXPONENT || fpu.isFull()) {
      pushSpecial(fpu);
    } else {
      fpu.push(fpu.operandHead, fpu.operand);
      fpu.clearC1();
    }
  }

  private static void pushSpecial(Fpu fpu) {
    Evaluation e = fpu.evaluation;
    e.begin(fpu.operandHead, fpu.operand);
    if (fpu.isFull() && !Encoding.isEmpty(fpu.operandHead)) {
      e.stackFault(Status.STACK_OVERFLOW);
    }
    // A denormal is loaded even if that exception is unmasked.
    if (e.flags == Status.DENORMAL || !e.isStopped()) {
      fpu.push(e.a.head(), e.a.high);
      fpu.report(e.flags);
    }
  }

  private static long latch(Fpu fpu, int head, long significand) {
    fpu.operandHead = head;
    fpu.operand = significand;
    return significand;
  }

  private static long magnitude(Fpu fpu, int sign, long value) {
    int zeros = Long.numberOfLeadingZeros(value);
    return latch(fpu, value == 0 ? sign : sign | BIAS + 63 - zeros, value << zeros);
  }

  /** The fraction starts just below the top bit of {@code bits}. */
  private static long widen(Fpu fpu, Format format, int sign, int biased, long bits) {
    int head = sign << SIGN_SHIFT;
    if ((biased + 1 & format.exponentMask()) > 1) {
      return latch(fpu, head + biased + (BIAS - format.maxExponent()), INTEGER_BIT | bits);
    }
    return biased == 0 && bits == 0
        ? latch(fpu, head, 0)
        : widenSpecial(fpu, format, head | WIDENED, biased, bits);
  }

  private static long widenSpecial(Fpu fpu, Format format, int head, int biased, long bits) {
    if (biased != 0) {
      return latch(fpu, head | Encoding.EXPONENT, INTEGER_BIT | bits);
    }
    int zeros = Long.numberOfLeadingZeros(bits);
    return latch(fpu, head | BIAS + format.minExponent() - zeros, bits << zeros);
  }
}
