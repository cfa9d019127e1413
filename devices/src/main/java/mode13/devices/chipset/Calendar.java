package mode13.devices.chipset;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import mode13.devices.Clock;

/** The guest's date and time, which run with the virtual clock. The RTC shows them. */
public final class Calendar {
  private final transient Clock clock;

  /** Seconds since 1970 at virtual time 0. Seconds therefore change on whole virtual seconds. */
  private long epochSecond;

  Calendar(Clock clock, LocalDateTime start) {
    this.clock = clock;
    epochSecond = start.toEpochSecond(ZoneOffset.UTC);
  }

  public LocalDateTime now() {
    return LocalDateTime.ofEpochSecond(
        second(), (int) (clock.now() % Clock.SECOND), ZoneOffset.UTC);
  }

  /** Sets the date and the time, to the second. */
  public void set(LocalDateTime time) {
    epochSecond = time.toEpochSecond(ZoneOffset.UTC) - clock.now() / Clock.SECOND;
  }

  long second() {
    return epochSecond + clock.now() / Clock.SECOND;
  }
}
