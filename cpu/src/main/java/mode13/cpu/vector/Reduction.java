package mode13.cpu.vector;

import mode13.cpu.ir.LaneOp;
import mode13.cpu.ir.Slot;
import org.jspecify.annotations.Nullable;

/**
 * A register that only collects a total. Order does not matter to it, so each element of a strip
 * can keep a total of its own, from 0.
 */
record Reduction(int slot, LaneOp op) {
  /** Null if anything else uses the register, or if it changes in any other way. */
  static @Nullable Reduction of(Loop loop, int slot) {
    Term total = loop.body.before(slot);
    Term after = loop.body.after(slot);
    int readers = 0;
    for (Term result : loop.results(loop.cells)) {
      readers += depends(result, total) ? 1 : 0;
    }
    boolean general = slot < Slot.REGISTERS;
    LaneOp op = unwrap(after, general).op;
    boolean orderless =
        switch (op) {
          case POR, PXOR -> true;
          case PADDQ -> general;
          case PADDB, PADDW, PADDD, PADDUSB, PADDUSW, PMAXUB -> !general;
          default -> false;
        };
    return readers == 1 && orderless && collects(after, total, op, general)
        ? new Reduction(slot, op == LaneOp.PADDQ ? LaneOp.PADDD : op)
        : null;
  }

  /** Adds some elements' totals to the register's value among the inputs. */
  void addUp(long[] totals, int first, int count, long[] inputs) {
    long total = inputs[slot];
    for (int i = first; i < first + count; i++) {
      total = op.apply(total, totals[i]);
    }
    inputs[slot] = total;
  }

  private static boolean collects(Term wrapped, Term total, LaneOp op, boolean general) {
    Term term = unwrap(wrapped, general);
    if (term == total) {
      return true;
    }
    if (!term.is(op)) {
      return false;
    }
    boolean inA = depends(term.a(), total);
    return inA != depends(term.b(), total)
        && collects(inA ? term.a() : term.b(), total, op, general);
  }

  /** Looks through the cut to 32 bits that follows each step in a general register. */
  private static Term unwrap(Term term, boolean general) {
    Term source = general ? term.sourceOfLow(Integer.BYTES) : null;
    return source == null ? term : source;
  }

  private static boolean depends(Term term, Term input) {
    var demand = new Demand();
    demand.add(term, -1);
    return demand.of(input) != 0;
  }
}
