package mode13.app.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class SpeedGovernorTest {
  private static final long SLICE = 5_000_000;

  private final SpeedGovernor governor = new SpeedGovernor();
  private double mips = 200;

  private void play(double realSeconds, double hostMips) {
    for (double time = 0; time < realSeconds * 1e9; ) {
      long busy = (long) (SLICE * mips / hostMips);
      time += Math.max(busy, SLICE);
      double next = governor.afterSlice(mips, SLICE, busy);
      if (next != mips) {
        mips = next;
        governor.granted(mips);
      }
    }
  }

  @Test
  void aSlowWarmUpChangesNothing() {
    play(2.5, 20);
    play(10, 1000);
    assertEquals(200, mips);
  }

  @Test
  void followsASlowHostDownAndBackUp() {
    play(10, 50);
    assertTrue(mips > 35 && mips <= 50, mips + " MIPS");
    play(10, 1000);
    assertEquals(200, mips);
  }
}
