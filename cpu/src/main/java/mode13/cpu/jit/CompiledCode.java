package mode13.cpu.jit;

import mode13.cpu.ir.Site;

/** A compiled region. It updates the processor's registers, EIP and count before it returns. */
public interface CompiledCode {
  /** It ran to a jump, or to the end of its budget. */
  int JUMPED = -1;

  /** It ran nothing: a segment is not as it was compiled for, or there is no such entry. */
  int REFUSED = -2;

  /**
   * Runs at most {@code budget} instructions. Returns one of the above, or the number of a Bail.
   */
  int run(int entry, int budget);

  /** An instruction for the interpreter to run; the count includes {@code unrun} too many. */
  record Bail(Site site, int unrun) {}
}
