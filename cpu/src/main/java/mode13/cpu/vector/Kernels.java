package mode13.cpu.vector;

import java.util.ArrayList;
import java.util.List;
import mode13.cpu.vector.KernelWriter.Frame;
import org.jspecify.annotations.Nullable;

/**
 * A loop's kernels for one array. Each is made when first needed, for the invariants seen so far.
 */
final class Kernels {
  private final Loop loop;
  private final Frame frame;
  private final List<Assumption> assumptions = new ArrayList<>();
  private @Nullable Strips strips;
  private @Nullable Sequence sequence;

  Kernels(Loop loop, byte[] memory, long[] inputs) {
    this.loop = loop;
    frame = new Frame(memory, loop.body.accesses.size(), inputs);
    for (Term input : loop.invariants) {
      assumptions.add(new Assumption(input));
    }
  }

  /**
   * Runs iterations from the streams' addresses, at most {@code reach} side by side. Returns false,
   * with nothing done, if the loop is too long to compile.
   */
  boolean run(int iterations, int reach) {
    checkAssumptions();
    if (loop.obstacle == null && reach >= Dependences.MIN_REACH) {
      strips = strips == null ? new Strips(loop, frame, assumptions) : strips;
      if (strips.run(iterations, reach)) {
        return true;
      }
    }
    sequence = sequence == null ? new Sequence(loop, frame, assumptions) : sequence;
    return sequence.run(iterations);
  }

  private void checkAssumptions() {
    for (int i = 0; i < assumptions.size(); i++) {
      Assumption assumption = assumptions.get(i);
      long value = frame.inputs[assumption.input.number()];
      if (!assumption.holds(value)) {
        assumption.admit(value);
        strips = null;
        sequence = null;
      }
    }
  }
}
