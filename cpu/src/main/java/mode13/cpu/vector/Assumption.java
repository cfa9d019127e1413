package mode13.cpu.vector;

import static mode13.cpu.ir.Lanes.EACH_WORD;

import mode13.cpu.ir.LaneOp;
import mode13.cpu.ir.Lanes;

/**
 * What has been true of an invariant so far, and a kernel may rely on: its value, or failing that a
 * limit on its words and whether they, or its halves, are equal.
 */
final class Assumption {
  /** A byte, a weight out of 256, a positive word, and anything. */
  private static final long[] LIMITS = {0xFF, 0x100, 0x7FFF, 0xFFFF};

  final Term input;
  private boolean seen;
  private boolean exact = true;
  private boolean uniform = true;
  private boolean paired = true;
  private long limit;

  Assumption(Term input) {
    this.input = input;
  }

  boolean holds(long value) {
    return exact
        ? seen && value == limit
        : Limits.isWithin(value, limit)
            && (!uniform || Limits.isUniform(value))
            && (!paired || isPaired(value));
  }

  /** Gives up as little as makes it true of this value too. */
  void admit(long value) {
    exact &= !seen || value == limit;
    seen = true;
    uniform &= Limits.isUniform(value);
    paired &= isPaired(value);
    long most = value + Lanes.psubusw(limit, value);
    int step = 0;
    while (!Limits.isWithin(most, LIMITS[step] * EACH_WORD)) {
      step++;
    }
    limit = exact ? value : LIMITS[step] * EACH_WORD & ~Lanes.pcmpeqw(most, 0);
  }

  Term term(Terms terms) {
    if (exact) {
      return terms.constant(limit);
    }
    Term term = terms.input(input.number(), limit, uniform);
    return paired ? terms.lanes(LaneOp.PUNPCKLDQ, term, term) : term;
  }

  private static boolean isPaired(long value) {
    return (int) value == (int) (value >>> Integer.SIZE);
  }
}
