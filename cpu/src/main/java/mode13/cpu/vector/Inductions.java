package mode13.cpu.vector;

import mode13.cpu.ir.Slot;

/** What an iteration does to each register: nothing, add a constant, or something else. */
final class Inductions {
  /** All ones in each byte of a register that changes. */
  private final long[] changed = new long[Slot.COUNT];

  private final int[] steps = new int[Slot.COUNT];

  /** The registers that count, one bit each. */
  private long counters;

  Inductions(Body body) {
    for (int slot = 0; slot < Slot.COUNT; slot++) {
      for (int i = 0; Body.isRegister(slot) && i < Long.BYTES; i++) {
        changed[slot] |= body.after(slot).sharesByte(i, body.before(slot)) ? 0 : 0xFFL << 8 * i;
      }
      if (slot < Slot.REGISTERS && changed[slot] != 0) {
        Linear after = Linear.of(body.after(slot), bits(slot));
        Linear before = Linear.of(body.before(slot), bits(slot));
        if (after != null && before != null && after.differsByConstant(before)) {
          counters |= 1L << slot;
          steps[slot] = after.constant;
          changed[slot] = Term.mask(bits(slot) / 8);
        }
      }
    }
  }

  long changed(int input) {
    return input < Slot.COUNT ? changed[input] : 0;
  }

  boolean counts(int input) {
    return input < Slot.COUNT && (counters >> input & 1) != 0;
  }

  /** Whether a sum grows by a constant, given that the loads in it are invariant. */
  boolean isSteady(Linear sum) {
    for (int input : sum.inputs) {
      if (changed(input) != 0 && !(counts(input) && bits(input) >= sum.bits)) {
        return false;
      }
    }
    return true;
  }

  int step(Linear sum) {
    int step = 0;
    for (int i = 0; i < sum.inputs.length; i++) {
      step += counts(sum.inputs[i]) ? sum.factors[i] * steps[sum.inputs[i]] : 0;
    }
    return sum.cut(step);
  }

  long counters() {
    return counters;
  }

  /** Moves on the counters among a set of slots. */
  void advance(long[] values, int iterations, long slots) {
    for (long rest = counters & slots; rest != 0; rest &= rest - 1) {
      int slot = Long.numberOfTrailingZeros(rest);
      values[slot] ^=
          (values[slot] ^ values[slot] + (long) steps[slot] * iterations) & changed[slot];
    }
  }

  private int bits(int slot) {
    return Term.bits(changed[slot]);
  }
}
