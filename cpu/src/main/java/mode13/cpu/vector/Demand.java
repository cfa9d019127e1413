package mode13.cpu.vector;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mode13.cpu.ir.LaneOp;

/** Finds which bytes of which inputs some results depend on. */
final class Demand {
  private final Map<Term, Long> needed = new LinkedHashMap<>();

  /** {@code bytes} has all ones in each byte of the result that matters. */
  void add(Term term, long bytes) {
    long fresh = bytes & ~of(term);
    if (fresh == 0) {
      return;
    }
    needed.put(term, of(term) | bytes);
    for (int i = 0; i < term.operands.size(); i++) {
      add(term.operands.get(i), ofOperand(term, i, fresh));
    }
  }

  long of(Term term) {
    return needed.getOrDefault(term, 0L);
  }

  boolean includes(LaneOp op) {
    for (Term term : needed.keySet()) {
      if (term.is(op)) {
        return true;
      }
    }
    return false;
  }

  List<Term> inputs() {
    var inputs = new ArrayList<Term>();
    for (Term term : needed.keySet()) {
      if (term.kind == Term.Kind.INPUT) {
        inputs.add(term);
      }
    }
    return inputs;
  }

  private static long ofOperand(Term term, int index, long bytes) {
    if (term.kind == Term.Kind.BYTES) {
      return (long) Term.byteOf(bytes, index) << 8 * term.place(index);
    }
    return switch (term.op) {
      case PAND, PANDN, POR, PXOR -> bytes;
      case PADDQ, PSUBQ, PMULQ -> -1L >>> Long.numberOfLeadingZeros(bytes);
      default -> -1;
    };
  }
}
