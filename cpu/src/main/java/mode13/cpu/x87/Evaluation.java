package mode13.cpu.x87;

import static mode13.cpu.x87.Status.C1;
import static mode13.cpu.x87.Status.DENORMAL;
import static mode13.cpu.x87.Status.EARLY;
import static mode13.cpu.x87.Status.INVALID;
import static mode13.cpu.x87.Status.OVERFLOW;
import static mode13.cpu.x87.Status.PRECISION;
import static mode13.cpu.x87.Status.UNDERFLOW;

import mode13.cpu.x87.Real.Kind;

/**
 * One instruction on the general path: it screens the operands, collects exceptions, and rounds and
 * delivers the result. It holds nothing between instructions.
 */
final class Evaluation {
  /** What an unmasked overflow or underflow adds to or takes from the exponent. */
  private static final int EXPONENT_WRAP = 0x6000;

  /** The first operand, and then the result. */
  final Real a = new Real();

  final Real b = new Real();
  final Elementary elementary = new Elementary();

  /** Exceptions so far, and C1. */
  int flags;

  private final Fpu fpu;

  Evaluation(Fpu fpu) {
    this.fpu = fpu;
  }

  /** Takes one operand. Returns true if it is a number; otherwise the result is already in a. */
  boolean begin(int head, long significand) {
    return begin(head, significand, 0, 0);
  }

  /** Takes two operands. Returns true if both are numbers; otherwise the result is already in a. */
  boolean begin(int headA, long significandA, int headB, long significandB) {
    a.unpack(headA, significandA);
    b.unpack(headB, significandB);
    flags = 0;
    if (a.kind == Kind.EMPTY || b.kind == Kind.EMPTY) {
      stackFault(Status.STACK_UNDERFLOW);
    } else if (a.kind == Kind.UNSUPPORTED || b.kind == Kind.UNSUPPORTED) {
      invalid();
    } else if (a.isNan() || b.isNan()) {
      propagateNan();
    } else {
      flags = a.denormal || b.denormal ? DENORMAL : 0;
      return true;
    }
    return false;
  }

  /** Takes ST(0) as a. */
  boolean beginWithTop() {
    return begin(fpu.head(0), fpu.significand(0));
  }

  /** Takes ST(0) as a and ST(1) as b. */
  boolean beginWithPair() {
    return begin(fpu.head(0), fpu.significand(0), fpu.head(1), fpu.significand(1));
  }

  /** Takes ST(0), for an instruction that has two results. */
  boolean beginWithRoom() {
    boolean number = beginWithTop();
    if (fpu.isFull() && (flags & Status.STACK_FAULT) == 0) {
      stackFault(Status.STACK_OVERFLOW);
      return false;
    }
    return number;
  }

  void stackFault(int kind) {
    flags = kind;
    a.setIndefinite();
  }

  /** It takes priority over a denormal operand. */
  void invalid() {
    flags = INVALID;
    a.setIndefinite();
  }

  void divideByZero(int sign) {
    flags = Status.ZERO_DIVIDE;
    a.setInfinite(sign);
  }

  /** Reports an early exception that is unmasked, in which case nothing else may change. */
  boolean isStopped() {
    if (fpu.masks(flags & EARLY)) {
      return false;
    }
    boolean stackFault = (flags & Status.STACK_FAULT) != 0;
    fpu.report(stackFault ? flags : flags & EARLY);
    return true;
  }

  /** Rounds a to so many bits, reports the exceptions, and returns it as a result. */
  long result(int precision) {
    if (isStopped()) {
      return fpu.result(Fpu.STOPPED, 0);
    }
    round(a, precision, Format.EXTENDED);
    fpu.report(flags);
    return fpu.result(a.head(), a.high);
  }

  /** Rounds a to 64 bits, puts it in ST(i), and pops. */
  void deliver(int i, int pops) {
    fpu.deliver(i, result(64));
    fpu.popUnlessStopped(pops);
  }

  /** Replaces ST(0) by a, and pushes b. */
  void deliverTwo() {
    if (!isStopped()) {
      round(a, 64, Format.EXTENDED);
      round(b, 64, Format.EXTENDED);
      fpu.set(0, a.head(), a.high);
      fpu.push(b.head(), b.high);
      fpu.report(flags);
    }
  }

  /** Rounds into a format's range. A denormal result has the lowest exponent and no integer bit. */
  void round(Real x, int precision, Format range) {
    if (!x.isFinite()) {
      return;
    }
    int min = range.minExponent();
    boolean tiny = x.exponent < min - 1 || (x.exponent == min - 1 && !carriesOut(x, precision));
    if (tiny && !fpu.masks(UNDERFLOW)) {
      flags |= UNDERFLOW;
      x.exponent += EXPONENT_WRAP;
      if (x.exponent < min || range.precision() < 64) {
        flags |= PRECISION;
        x.setZero(x.sign);
        return;
      }
    }
    x.shiftRight(Math.max(min - x.exponent, 0));
    roundSignificand(x, precision);
    if (tiny && (flags & PRECISION) != 0) {
      flags |= UNDERFLOW;
    }
    if (x.exponent > range.maxExponent()) {
      overflow(x, precision, range);
    }
  }

  /** Rounds a number of under 64 integer bits to a whole one. It is then not normalised. */
  void roundToInteger(Real x) {
    x.shiftRight(63 - x.exponent);
    roundSignificand(x, 64);
  }

  private void roundSignificand(Real x, int precision) {
    int dropped = 64 - precision;
    long fraction = fraction(x, precision);
    long increment = Rounding.increment(fpu.rounding, x.sign, x.high >>> dropped, fraction);
    x.high = (x.high >>> dropped) + increment << dropped;
    x.low = 0;
    if (x.high == 0 && increment != 0) {
      x.high = Encoding.INTEGER_BIT;
      x.exponent++;
    }
    flags = flags & ~C1 | (int) increment * C1 | (fraction != 0 ? PRECISION : 0);
  }

  private static long fraction(Real x, int precision) {
    return precision == 64 ? x.low : x.high << precision | Bits.any(x.low);
  }

  private boolean carriesOut(Real x, int precision) {
    return x.high >> 64 - precision == -1
        && Rounding.increment(fpu.rounding, x.sign, 1, fraction(x, precision)) != 0;
  }

  private void overflow(Real x, int precision, Format range) {
    flags |= OVERFLOW;
    boolean masked = fpu.masks(OVERFLOW);
    if (!masked && x.exponent - EXPONENT_WRAP <= range.maxExponent()) {
      x.exponent -= EXPONENT_WRAP;
    } else if (!masked
        || fpu.rounding == Rounding.NEAREST
        || Rounding.isAwayFromZero(fpu.rounding, x.sign)) {
      flags |= PRECISION | C1;
      x.setInfinite(x.sign);
    } else {
      flags = flags & ~C1 | PRECISION;
      x.set(x.sign, range.maxExponent(), -1L << 64 - precision, 0);
    }
  }

  /** The NaN with the larger significand wins, so a quiet one beats a signalling one. */
  private void propagateNan() {
    flags = a.isSignalling() || b.isSignalling() ? INVALID : 0;
    int order = a.high == b.high ? b.sign - a.sign : Long.compareUnsigned(a.high, b.high);
    if (!a.isNan() || (b.isNan() && order < 0)) {
      a.set(b);
    }
    a.high |= Encoding.QUIET_BIT;
  }
}
