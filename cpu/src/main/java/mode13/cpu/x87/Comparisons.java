package mode13.cpu.x87;

import static mode13.cpu.x87.Encoding.EXPONENT;
import static mode13.cpu.x87.Status.C0;
import static mode13.cpu.x87.Status.C2;
import static mode13.cpu.x87.Status.C3;
import static mode13.cpu.x87.Status.COMPARISON;

/** Compares ST(0) with the operand latch. A quiet comparison takes quiet NaNs without complaint. */
public final class Comparisons {
  private static final int UNORDERED = C3 | C2 | C0;

  private Comparisons() {}

  public static void compare(Fpu fpu, boolean quiet, int pops) {
    fpu.setConditions(COMPARISON, relation(fpu, quiet, pops));
    fpu.clearC1();
  }

  /**
   * FCOMI and its kin. Returns the status flags: C3, C2 and C0 lie eight bits above ZF, PF and CF.
   */
  public static int compareToFlags(Fpu fpu, boolean quiet, int pops) {
    return relation(fpu, quiet, pops) >> 8;
  }

  /** FXAM. */
  public static void examine(Fpu fpu) {
    Real a = fpu.evaluation.a;
    a.unpack(fpu.head(0), fpu.significand(0));
    fpu.setConditions(
        COMPARISON,
        switch (a.kind) {
          case UNSUPPORTED -> 0;
          case NAN -> C0;
          case FINITE -> a.denormal ? C3 | C2 : C2;
          case INFINITE -> C2 | C0;
          case ZERO -> C3;
          case EMPTY -> C3 | C0;
        });
    fpu.report(a.sign * Status.C1);
  }

  private static int relation(Fpu fpu, boolean quiet, int pops) {
    int headA = fpu.head(0);
    int headB = fpu.operandHead;
    long a = fpu.significand(0);
    long b = fpu.operand;
    if (!Encoding.isOrdinaryOrZero(headA, a) || !Encoding.isOrdinaryOrZero(headB, b)) {
      return generalRelation(fpu, quiet, pops);
    }
    fpu.pop(pops);
    // Such numbers are ordered as their signed exponents are, and then as their significands.
    int minusA = headA << 16 >> 31;
    int minusB = headB << 16 >> 31;
    int gap = ((headA & EXPONENT ^ minusA) - minusA) - ((headB & EXPONENT ^ minusB) - minusB);
    return conditions(2 * gap + ((Long.signum(a - b) ^ minusA) - minusA));
  }

  private static int generalRelation(Fpu fpu, boolean quiet, int pops) {
    Evaluation e = fpu.evaluation;
    int relation = UNORDERED;
    if (e.begin(fpu.head(0), fpu.significand(0), fpu.operandHead, fpu.operand)) {
      relation = conditions(order(e.a, e.b));
    } else if (!quiet) {
      e.flags |= Status.INVALID;
    }
    // Only a stack fault makes FCOMI clear C1.
    fpu.report(
        (e.flags & Status.STACK_FAULT) != 0 ? e.flags : e.flags | fpu.readStatus() & Status.C1);
    fpu.pop(fpu.masks(e.flags & Status.EARLY) ? pops : 0);
    return relation;
  }

  private static int order(Real a, Real b) {
    int magnitude = a.sign == b.sign || (a.isZero() && b.isZero()) ? a.compareMagnitude(b) : 1;
    return a.sign == 0 ? magnitude : -magnitude;
  }

  private static int conditions(int order) {
    return order >> 31 & C0 | ~(order | -order) >> 31 & C3;
  }
}
