package mode13.app.run;

import mode13.devices.Clock;

/** For live play: lowers the processor's rate to what the host holds, and gives it back later. */
final class SpeedGovernor {
  /** The compiler needs this long before the host's speed means anything. */
  private static final long WARM_UP = 3 * Clock.SECOND;

  private static final long PERIOD = Clock.SECOND;

  /** The share of real time that emulation should take, leaving room for the heavier frames. */
  private static final double TARGET_LOAD = 0.85;

  private static final double MOST_CHANGE = 2;
  private static final double LEAST_MIPS = 5;

  private double wanted;
  private double granted;
  private long age;
  private long virtualTime;
  private long busyTime;

  /** Takes a slice's virtual time and the real time spent on it, and returns the rate to use. */
  double afterSlice(double mips, long virtual, long busy) {
    if (mips != granted) {
      // Something else set the rate, as the first switch to protected mode does.
      wanted = mips;
      granted = mips;
      age = 0;
    }
    age += Math.max(virtual, busy);
    if (age < WARM_UP) {
      virtualTime = 0;
      busyTime = 0;
      return mips;
    }
    virtualTime += virtual;
    busyTime += busy;
    if (Math.max(virtualTime, busyTime) < PERIOD) {
      return mips;
    }
    double load = (double) busyTime / virtualTime;
    virtualTime = 0;
    busyTime = 0;
    if (load <= 1 && load >= TARGET_LOAD * TARGET_LOAD) {
      return mips;
    }
    double factor = Math.clamp(TARGET_LOAD / load, 1 / MOST_CHANGE, MOST_CHANGE);
    return Math.clamp(mips * factor, Math.min(LEAST_MIPS, wanted), wanted);
  }

  /** The clock rounds a rate, so it must say what it made of ours. */
  void granted(double mips) {
    granted = mips;
  }
}
