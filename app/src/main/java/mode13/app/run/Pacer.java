package mode13.app.run;

import mode13.devices.Clock;

/** Says when, in real time, a machine may go on. Times are in nanoseconds. */
final class Pacer {
  /** A host that fell further behind than this does not rush to catch up. */
  private static final long MOST_LAG = 100 * Clock.MILLISECOND;

  private long deadline;

  Pacer(long now) {
    deadline = now;
  }

  /** All of a slice takes real time, the part that the host spent computing included. */
  long afterPacedSlice(long virtualTime, long now) {
    deadline = now + Math.max(deadline - now + virtualTime, -MOST_LAG);
    return deadline;
  }

  /** Only the guest's waiting takes real time. */
  long afterFreeSlice(long idleTime, long now) {
    deadline = now + Math.max(deadline - now, -idleTime) + idleTime;
    return deadline;
  }
}
