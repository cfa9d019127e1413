package mode13.cpu.x87;

import static mode13.cpu.x87.Encoding.EMPTY;
import static mode13.cpu.x87.Encoding.INDEFINITE;
import static mode13.cpu.x87.Encoding.SIGN;
import static mode13.cpu.x87.Encoding.SIGN_AND_EXPONENT;
import static mode13.cpu.x87.Encoding.isEmpty;

/**
 * Instructions that move registers or change signs. An empty register is all that troubles them.
 */
public final class Moves {
  private Moves() {}

  /** FST and FSTP to ST(i). */
  public static void store(Fpu fpu, int i, int pops) {
    Loads.register(fpu, 0);
    if (checkOperand(fpu)) {
      fpu.set(i, fpu.operandHead, fpu.operand);
      fpu.pop(pops);
    }
  }

  /** The alias of FSTP at D9 D8, which only pops if ST(0) is empty. */
  public static void storeUnchecked(Fpu fpu, int i) {
    if (isEmpty(fpu.head(0))) {
      free(fpu, 0, 1);
    } else {
      store(fpu, i, 1);
    }
  }

  public static void exchange(Fpu fpu, int i) {
    fpu.clearC1();
    if (isEmpty(fpu.head(0) | fpu.head(i))) {
      if (!underflow(fpu)) {
        return;
      }
      fillIfEmpty(fpu, 0);
      fillIfEmpty(fpu, i);
    }
    int head = fpu.head(0);
    long significand = fpu.significand(0);
    fpu.set(0, fpu.head(i), fpu.significand(i));
    fpu.set(i, head, significand);
  }

  /** FCMOVcc. The condition is 0 or 1. */
  public static void moveIf(Fpu fpu, int i, int condition) {
    if (!isEmpty(fpu.head(0) | fpu.head(i))) {
      int source = i * condition;
      fpu.set(0, fpu.head(source), fpu.significand(source));
    } else if (underflow(fpu)) {
      fpu.set(0, SIGN_AND_EXPONENT, INDEFINITE);
    }
  }

  public static void changeSign(Fpu fpu) {
    setSign(fpu, fpu.head(0) ^ SIGN);
  }

  public static void clearSign(Fpu fpu) {
    setSign(fpu, fpu.head(0) & ~SIGN);
  }

  public static void free(Fpu fpu, int i, int pops) {
    fpu.heads[fpu.physical(i)] |= EMPTY;
    fpu.clearC1();
    fpu.pop(pops);
  }

  /** FINCSTP and FDECSTP. */
  public static void rotate(Fpu fpu, int step) {
    fpu.top = fpu.physical(step);
    fpu.clearC1();
  }

  /** An empty operand becomes the indefinite. Returns false if the instruction must not go on. */
  static boolean checkOperand(Fpu fpu) {
    fpu.clearC1();
    if (!isEmpty(fpu.operandHead)) {
      return true;
    }
    Loads.float80(fpu, INDEFINITE, SIGN_AND_EXPONENT);
    return underflow(fpu);
  }

  private static void setSign(Fpu fpu, int head) {
    fpu.clearC1();
    if (!isEmpty(head)) {
      fpu.heads[fpu.physical(0)] = head;
    } else if (underflow(fpu)) {
      fillIfEmpty(fpu, 0);
    }
  }

  /** Returns whether it is masked. */
  private static boolean underflow(Fpu fpu) {
    fpu.report(Status.STACK_UNDERFLOW);
    return fpu.masks(Status.INVALID);
  }

  private static void fillIfEmpty(Fpu fpu, int i) {
    if (isEmpty(fpu.head(i))) {
      fpu.set(i, SIGN_AND_EXPONENT, INDEFINITE);
    }
  }
}
