package mode13.cpu.exec;

import java.util.Arrays;
import mode13.cpu.Cpu;
import mode13.cpu.Memory;
import mode13.cpu.Meter;
import mode13.cpu.Segment;
import mode13.cpu.ir.Helper.Effect;
import mode13.cpu.ir.Slot;

/**
 * Finds loops that only wait. It watches a few interpreted iterations; if one leaves registers and
 * memory as it found them, and every device it asked is steady, whole iterations are skipped.
 */
public final class IdleDetector implements Memory.Journal {
  /** The longest iteration looked for, in blocks. */
  private static final int MAX_BLOCKS = 96;

  /** A loop may take an iteration or two to settle. */
  private static final int MAX_TRIES = 3;

  private static final int MAX_WRITES = 128;
  private static final long MIN_INTERVAL = 1 << 10;
  private static final long MAX_INTERVAL = 1 << 20;
  private static final int STATE_SIZE = 2 + 2 * Slot.REGISTERS + 2 * 6 + 1;

  private final Cpu cpu;
  private final Meter meter;
  private final long[] before = new long[STATE_SIZE];
  private final long[] after = new long[STATE_SIZE];
  private final int[] written = new int[MAX_WRITES];
  private final byte[] oldBytes = new byte[MAX_WRITES];

  private boolean enabled = true;
  private boolean probing;
  private long nextProbe;
  private long interval = MIN_INTERVAL;

  // What the iteration being watched has done.
  private int writes;
  private boolean disturbed;
  private boolean unanswered;
  private long steadyUntil;

  IdleDetector(Cpu cpu) {
    this.cpu = cpu;
    meter = cpu.meter();
  }

  public void setEnabled(boolean enabled) {
    this.enabled = enabled;
  }

  public boolean isProbing() {
    return probing;
  }

  public void steadyUntil(long count) {
    unanswered = false;
    steadyUntil = Math.min(steadyUntil, count);
  }

  @Override
  public void writing(int address, int length) {
    if (length != 1 || writes == MAX_WRITES) {
      disturb();
    } else {
      written[writes] = address;
      oldBytes[writes++] = cpu.memory().plainBytes()[address];
    }
  }

  void calling(Effect effect) {
    if (effect == Effect.COPROCESSOR) {
      disturb();
    } else if (effect == Effect.DEVICE) {
      disturbed |= unanswered;
      unanswered = true;
    }
  }

  void disturb() {
    disturbed = true;
    cpu.memory().setJournal(null);
  }

  /** The count at which to probe next. */
  long nextProbe() {
    return enabled ? nextProbe : Long.MAX_VALUE;
  }

  void restart() {
    nextProbe = 0;
  }

  /** Runs a few blocks through {@code interpretBlock}, and skips ahead if they only wait. */
  void probe(Runnable interpretBlock) {
    probing = true;
    long skipped;
    try {
      // The first block may start in mid-loop, at an address that no iteration stops at.
      interpretBlock.run();
      skipped = watch(interpretBlock);
    } finally {
      probing = false;
      cpu.memory().setJournal(null);
    }
    boolean paid = skipped >= MIN_INTERVAL;
    // It grows slowly, as a wait that follows a frame's work spins until the next probe.
    interval = paid ? MIN_INTERVAL : Math.min(interval + interval / 8, MAX_INTERVAL);
    nextProbe = meter.count + (paid ? MIN_INTERVAL / 4 : interval);
  }

  private long watch(Runnable interpretBlock) {
    int blocks = 0;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      long start = meter.count;
      int eip = cpu.eip();
      beginIteration();
      do {
        if (meter.left() <= 0 || disturbed || blocks++ == MAX_BLOCKS) {
          return 0;
        }
        interpretBlock.run();
      } while (cpu.eip() != eip);
      if (meter.left() > 0 && !disturbed && !unanswered && !cpu.isInShadow() && changedNothing()) {
        long period = meter.count - start;
        long skipped =
            Math.max(0, Math.min(cpu.limit(), steadyUntil) - meter.count) / period * period;
        cpu.skip(skipped);
        return skipped;
      }
      if (disturbed) {
        break;
      }
    }
    return 0;
  }

  private void beginIteration() {
    capture(before);
    cpu.memory().setJournal(this);
    writes = 0;
    disturbed = false;
    unanswered = false;
    steadyUntil = Long.MAX_VALUE;
  }

  private boolean changedNothing() {
    capture(after);
    if (!Arrays.equals(before, after)) {
      return false;
    }
    for (int i = 0; i < writes; i++) {
      int first = 0;
      while (written[first] != written[i]) {
        first++;
      }
      if (cpu.memory().plainBytes()[written[i]] != oldBytes[first]) {
        return false;
      }
    }
    return true;
  }

  private void capture(long[] state) {
    int at = 0;
    state[at++] = cpu.eflags();
    state[at++] = cpu.slots()[Slot.MMX_EFFECTS];
    state[at++] = cpu.system().isProtected() ? 1 : 0;
    for (int i = 0; i < Slot.REGISTERS; i++) {
      state[at++] = cpu.slots()[i];
      state[at++] = cpu.wideSlots()[i];
    }
    for (int i = 0; at < STATE_SIZE; i++) {
      Segment segment = cpu.segment(i);
      state[at++] =
          (long) segment.base() << 32
              | segment.attributes() << 16 & 0xFFFF_0000L
              | segment.selector();
      state[at++] = segment.limit();
    }
  }
}
