package mode13.cpu.vector;

import static mode13.cpu.ir.Value.constant;

import mode13.cpu.ir.Builder;
import mode13.cpu.ir.Flags;
import mode13.cpu.ir.Opcode;
import mode13.cpu.ir.Relation;
import mode13.cpu.ir.Slot;
import mode13.cpu.ir.Value;

/** The test that ends a loop: a condition on the sum or difference of two values that count. */
final class ExitTest {
  private final Linear a;
  private final Linear b;
  private final int condition;
  private final int flagKind;

  /** 1 for a sum, or -1. */
  private final int sign;

  /** The values are kept in the top bits of an int, so that every width overflows alike. */
  private final int spare;

  private final int stepA;
  private final int stepB;

  ExitTest(Body.Test test, Linear a, Linear b, Inductions inductions) throws Refusal {
    this.a = a;
    this.b = b;
    int operation = test.flagKind() & Flags.OPERATION;
    condition = test.condition();
    flagKind = Flags.kind(operation, Integer.SIZE);
    sign = operation == Flags.ADD ? 1 : -1;
    spare = Integer.SIZE - a.bits;
    stepA = inductions.step(a) << spare;
    stepB = inductions.step(b) << spare;
    boolean usesOldCarry =
        (test.flagKind() & Flags.CARRY_SET) != 0 && (is(Flags.BELOW) || is(Flags.BELOW_OR_EQUAL));
    if (operation != Flags.ADD && operation != Flags.SUB
        || is(Flags.PARITY)
        || usesOldCarry
        || step() == 0) {
      throw uncounted();
    }
  }

  static Refusal uncounted() {
    return new Refusal("it does not end by a counter or a pointer");
  }

  /**
   * How many times the loop goes round again, up to {@code most}. The outcome can change only where
   * a sign does or the result meets zero, so it is enough to test there.
   */
  int rounds(long[] inputs, int most) {
    int firstA = a.evaluate(inputs) << spare;
    int firstB = b.evaluate(inputs) << spare;
    int step = step();
    for (int round = 0; round < most; ) {
      int x = firstA + round * stepA;
      int y = firstB + round * stepB;
      int result = x + sign * y;
      if (Flags.test(condition, flagKind, result, y, 0, 0) == 0) {
        return round;
      }
      int same = result == 0 ? 1 : sameSign(step < 0 && result > 0 ? result - 1 : result, step);
      if (!is(Flags.EQUAL)) {
        same = Math.min(same, Math.min(sameSign(x, stepA), sameSign(y, stepB)));
      }
      round += Math.min(same, most - round);
    }
    return most;
  }

  /**
   * Adds a branch that is taken if the result is under so many steps from zero, where loops end.
   */
  void branchIfWithin(int rounds, Builder ir, int target) {
    int step = step() >> spare;
    int towards = -Integer.signum(step);
    Value distance = constant(towards * (a.constant + sign * b.constant));
    for (Linear sum : new Linear[] {a, b}) {
      for (int i = 0; i < sum.inputs.length; i++) {
        if (sum.inputs[i] >= Slot.REGISTERS) {
          return;
        }
        int factor = towards * sum.factors[i] * (sum == a ? 1 : sign);
        Value part = ir.op(Opcode.MUL, Value.of(sum.inputs[i]).low(a.bits), constant(factor));
        ir.op(Opcode.ADD, part, part, distance);
        distance = part;
      }
    }
    ir.branch(Relation.BELOW, distance.low(a.bits), constant(rounds * Math.abs(step)), target);
  }

  private int step() {
    return stepA + sign * stepB;
  }

  private boolean is(int evenCondition) {
    return (condition & ~1) == evenCondition;
  }

  /** For how many steps, this one included, a value surely keeps its sign. */
  private static int sameSign(int value, int step) {
    if (step == 0) {
      return Integer.MAX_VALUE;
    }
    int room = (step > 0 ? ~value : value) & Integer.MAX_VALUE;
    return Math.min(Math.abs(room / step), Integer.MAX_VALUE - 1) + 1;
  }
}
