package mode13.cpu.vector;

import static mode13.cpu.ir.Value.constant;

import mode13.cpu.ir.Builder;
import mode13.cpu.ir.Opcode;
import mode13.cpu.ir.Relation;
import mode13.cpu.ir.Slot;
import mode13.cpu.ir.Value;

/** The test that ends a loop. */
final class ExitTest {
  private final Condition condition;
  private final Linear a;
  private final Linear b;
  private final int stepA;
  private final int stepB;

  /** What an iteration adds to the sum or difference that is tested. */
  private final int step;

  ExitTest(Condition condition, Linear a, Linear b, Inductions inductions) throws Refusal {
    this.condition = condition;
    this.a = a;
    this.b = b;
    stepA = inductions.step(a);
    stepB = inductions.step(b);
    step = a.cut(stepA + condition.sign * stepB);
    if (step == 0) {
      throw Condition.uncounted();
    }
  }

  /** How many times the loop goes round again, up to {@code most}. */
  int rounds(long[] inputs, int most) {
    return condition.times(a.evaluate(inputs), stepA, b.evaluate(inputs), stepB, most);
  }

  /** How many rows, of which the first two start with these inputs, surely go round as often. */
  int rowsAlike(long[] first, long[] second, int rounds) {
    int pitchA = a.evaluate(second) - a.evaluate(first);
    int pitchB = b.evaluate(second) - b.evaluate(first);
    return a.cut(pitchA + condition.sign * pitchB) != 0
        ? 0
        : Math.min(
            rowsSettled(a.evaluate(first), stepA, a.cut(pitchA), rounds),
            rowsSettled(b.evaluate(first), stepB, b.cut(pitchB), rounds));
  }

  /**
   * Adds a branch that is taken if the result is under so many steps from zero, where loops end.
   */
  void branchIfWithin(int rounds, Builder ir, int target) {
    int towards = -Integer.signum(step);
    Value distance = constant(towards * (a.constant + condition.sign * b.constant));
    for (Linear sum : new Linear[] {a, b}) {
      for (int i = 0; i < sum.inputs.length; i++) {
        if (sum.inputs[i] >= Slot.REGISTERS) {
          return;
        }
        int factor = towards * sum.factors[i] * (sum == a ? 1 : condition.sign);
        Value part = ir.op(Opcode.MUL, Value.of(sum.inputs[i]).low(a.bits), constant(factor));
        ir.op(Opcode.ADD, part, part, distance);
        distance = part;
      }
    }
    ir.branch(Relation.BELOW, distance.low(a.bits), constant(rounds * Math.abs(step)), target);
  }

  private int rowsSettled(int operand, int along, int pitch, int rounds) {
    if (pitch != 0 && condition.settled(operand, along) <= rounds) {
      return 0;
    }
    return Math.min(
        condition.settled(operand, pitch), condition.settled(operand + rounds * along, pitch));
  }
}
