package mode13.cpu.exec;

import static java.util.Objects.requireNonNull;

import java.util.List;
import mode13.cpu.Cpu;
import mode13.cpu.ir.Op;
import mode13.cpu.lift.Lifted;
import mode13.cpu.lift.Mode;
import org.jspecify.annotations.Nullable;

/** A lifted basic block in the cache. */
public final class Block {
  public final Mode mode;
  public final int eip;
  public final List<Op> ops;
  public final int length;

  final int linear;
  final int modeBits;
  final Lifted lifted;
  final Step first;
  final boolean breakpoint;

  /** For a block that cannot rely on guards: the bytes that it was lifted from. */
  final byte @Nullable [] expected;

  /** How often it has been interpreted. */
  public int runs;

  boolean valid = true;

  /** The next block lifted at the same linear address. */
  @Nullable Block sibling;

  Block(
      Cpu cpu,
      Mode mode,
      int modeBits,
      int eip,
      Lifted lifted,
      boolean breakpoint,
      byte @Nullable [] expected) {
    this.mode = mode;
    this.modeBits = modeBits;
    this.eip = eip;
    this.lifted = lifted;
    this.breakpoint = breakpoint;
    this.expected = expected;
    ops = lifted.ops();
    length = lifted.length();
    linear = mode.codeBase() + eip;
    Step step = null;
    for (int i = ops.size() - 1; i >= 0; i--) {
      step = new Step(ops.get(i), step, cpu);
    }
    first = requireNonNull(step);
  }
}
