package mode13.devices.chipset;

import java.util.Locale;
import mode13.devices.Clock;

/**
 * One counter of the 8254. Times are ticks of its clock. Nothing counts: the count and the output
 * are functions of the tick, good from the last write or gate change onwards.
 */
public final class Counter {
  private static final int ACCESS_LOW = 1;
  private static final int ACCESS_HIGH = 2;
  private static final int ACCESS_BOTH = 3;
  private static final int NOT_LATCHED = -1;

  private enum Mode {
    TERMINAL_COUNT,
    ONE_SHOT,
    RATE_GENERATOR,
    SQUARE_WAVE,
    SOFTWARE_STROBE,
    HARDWARE_STROBE;

    boolean isPeriodic() {
      return this == RATE_GENERATOR || this == SQUARE_WAVE;
    }

    boolean isTriggered() {
      return this == ONE_SHOT || this == HARDWARE_STROBE;
    }
  }

  private int control = ACCESS_BOTH << 4;
  private Mode mode = Mode.TERMINAL_COUNT;
  private boolean gate = true;
  private int lowByte;
  private boolean writesHigh;
  private boolean readsHigh;
  private int latchedCount = NOT_LATCHED;
  private int latchedStatus = NOT_LATCHED;

  /** The count register, from 1 up; 0 if nothing was written since the control word. */
  private int written;

  private boolean nullCount = true;
  private boolean running;
  private int stoppedCount;
  private int period = 1;
  private long loadedAt;
  private long pausedAt = Clock.NEVER;

  /** When a periodic counter takes up a new count, and where that count's cycle began. */
  private long reloadAt = Clock.NEVER;

  private long reloadCycleStart;

  Counter() {}

  /** The OUT pin. */
  public boolean out(long tick) {
    if (!running) {
      return mode != Mode.TERMINAL_COUNT;
    }
    long elapsed = elapsed(tick);
    int n = period(tick);
    return switch (mode) {
      case TERMINAL_COUNT, ONE_SHOT -> elapsed >= n;
      case RATE_GENERATOR -> !gate || elapsed % n != n - 1;
      case SQUARE_WAVE -> !gate || elapsed % n < highTicks(n);
      case SOFTWARE_STROBE, HARDWARE_STROBE -> elapsed != n;
    };
  }

  /** Whether it has a mode and an open gate, and lacks only a count to start. */
  public boolean awaitsCount() {
    return written == 0 && gate;
  }

  /** The first tick after {@code tick} at which OUT may change, or {@link Clock#NEVER}. */
  public long nextEdge(long tick) {
    int n = period(tick);
    if (!running || pausedAt != Clock.NEVER) {
      return Clock.NEVER;
    }
    long elapsed = elapsed(tick);
    if (!mode.isPeriodic()) {
      boolean strobing = elapsed == n && !out(tick);
      return elapsed < n ? loadedAt + n : strobing ? tick + 1 : Clock.NEVER;
    }
    if (n == 1) {
      // The data sheet forbids a count of 1 here. OUT stays as it is.
      return tick < reloadAt ? reloadAt : Clock.NEVER;
    }
    long phase = elapsed % n;
    int falls = mode == Mode.SQUARE_WAVE ? highTicks(n) : n - 1;
    return cycleOrigin(tick) + elapsed - phase + (phase < falls ? falls : n);
  }

  /** The first tick after {@code tick} at which OUT goes high, or {@link Clock#NEVER}. */
  long nextRise(long tick) {
    boolean level = out(tick);
    for (long edge = nextEdge(tick); edge != Clock.NEVER; edge = nextEdge(edge)) {
      if (out(edge) && !level) {
        return edge;
      }
      level = out(edge);
    }
    return Clock.NEVER;
  }

  void writeControl(long tick, int value) {
    stop(tick);
    control = value & 0x3F;
    int number = value >> 1 & 7;
    mode = Mode.values()[number > 5 ? number - 4 : number];
    written = 0;
    nullCount = true;
    writesHigh = false;
    readsHigh = false;
    latchedCount = NOT_LATCHED;
    latchedStatus = NOT_LATCHED;
  }

  void write(long tick, int value) {
    settle(tick);
    if (access() != ACCESS_BOTH) {
      setCount(tick, access() == ACCESS_LOW ? value : value << 8);
    } else if (writesHigh) {
      writesHigh = false;
      setCount(tick, value << 8 | lowByte);
    } else {
      writesHigh = true;
      lowByte = value;
      if (mode == Mode.TERMINAL_COUNT) {
        stop(tick);
      }
    }
  }

  int read(long tick) {
    if (latchedStatus != NOT_LATCHED) {
      int status = latchedStatus;
      latchedStatus = NOT_LATCHED;
      return status;
    }
    int count = latchedCount == NOT_LATCHED ? count(tick) : latchedCount;
    boolean high = readsHigh || access() == ACCESS_HIGH;
    readsHigh = access() == ACCESS_BOTH && !readsHigh;
    if (!readsHigh) {
      latchedCount = NOT_LATCHED;
    }
    return high ? count >> 8 : count & 0xFF;
  }

  void latchCount(long tick) {
    if (latchedCount == NOT_LATCHED) {
      latchedCount = count(tick);
    }
  }

  void latchStatus(long tick) {
    if (latchedStatus == NOT_LATCHED) {
      latchedStatus = (out(tick) ? 0x80 : 0) | (nullCount && tick < reloadAt ? 0x40 : 0) | control;
    }
  }

  void setGate(long tick, boolean high) {
    if (high == gate) {
      return;
    }
    settle(tick);
    gate = high;
    if (!high) {
      pausedAt = mode.isTriggered() ? Clock.NEVER : tick;
      reloadAt = Clock.NEVER;
    } else if (mode.isPeriodic() || mode.isTriggered()) {
      if (written != 0) {
        load(tick);
      }
    } else if (running) {
      loadedAt += tick - pausedAt;
      pausedAt = Clock.NEVER;
    }
  }

  String describe(long tick) {
    String name = mode.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    String rate =
        mode.isPeriodic() && written != 0 ? " (%.2f Hz)".formatted(Pit.HERTZ / written) : "";
    return "mode %d (%s), reload %d%s, count %d, gate %s, output %s"
        .formatted(
            mode.ordinal(),
            name,
            written,
            rate,
            count(tick),
            gate ? "high" : "low",
            out(tick) ? "high" : "low");
  }

  private void setCount(long tick, int value) {
    int count = isBcd() ? Bcd.decode(value) : value;
    written = count == 0 ? modulus() : count;
    nullCount = true;
    if (mode.isPeriodic() && running && gate) {
      scheduleReload(tick);
    } else if (!mode.isTriggered()) {
      load(tick);
    }
  }

  /** A new count takes effect when the cycle ends, or for a square wave the half cycle. */
  private void scheduleReload(long tick) {
    long elapsed = elapsed(tick);
    long phase = elapsed % period;
    boolean fallsNext = mode == Mode.SQUARE_WAVE && phase < highTicks(period);
    reloadAt = loadedAt + elapsed - phase + (fallsNext ? highTicks(period) : period);
    reloadCycleStart = fallsNext ? reloadAt - highTicks(written) : reloadAt;
  }

  /** The count is loaded by the next clock pulse, which does not decrement it. */
  private void load(long tick) {
    running = true;
    nullCount = false;
    period = written;
    loadedAt = tick + 1;
    pausedAt = gate ? Clock.NEVER : tick;
    reloadAt = Clock.NEVER;
  }

  private void stop(long tick) {
    stoppedCount = count(tick);
    running = false;
    reloadAt = Clock.NEVER;
  }

  private void settle(long tick) {
    if (tick >= reloadAt) {
      period = written;
      loadedAt = reloadCycleStart;
      reloadAt = Clock.NEVER;
      nullCount = false;
    }
  }

  private int count(long tick) {
    if (!running) {
      return stoppedCount;
    }
    long elapsed = elapsed(tick);
    int n = period(tick);
    long remaining =
        switch (mode) {
          case RATE_GENERATOR -> n - elapsed % n;
          case SQUARE_WAVE -> (n & ~1) - 2 * (elapsed % n % highTicks(n));
          default -> n - elapsed;
        };
    int count = Math.floorMod(remaining, modulus());
    return isBcd() ? Bcd.encode(count) : count;
  }

  private long elapsed(long tick) {
    return Math.max(0, Math.min(tick, pausedAt) - cycleOrigin(tick));
  }

  private long cycleOrigin(long tick) {
    return tick >= reloadAt ? reloadCycleStart : loadedAt;
  }

  private int period(long tick) {
    return tick >= reloadAt ? written : period;
  }

  private static int highTicks(int period) {
    return (period + 1) / 2;
  }

  private int access() {
    return control >> 4;
  }

  private boolean isBcd() {
    return (control & 1) != 0;
  }

  private int modulus() {
    return isBcd() ? 10_000 : 0x10000;
  }
}
