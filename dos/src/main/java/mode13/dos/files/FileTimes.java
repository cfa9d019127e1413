package mode13.dos.files;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import mode13.dos.host.Stamp;

/** Windows file times: units of 100 ns since 1601. The guest's local time is taken for UTC. */
final class FileTimes {
  static final long HUNDREDTH = 100_000;

  private static final long SECOND = 100 * HUNDREDTH;
  private static final long SECONDS_BEFORE_1970 = 11_644_473_600L;

  private FileTimes() {}

  static long fromStamp(int stamp) {
    return (Stamp.unpack(stamp).toEpochSecond(ZoneOffset.UTC) + SECONDS_BEFORE_1970) * SECOND;
  }

  static int toStamp(long time) {
    long seconds = time / SECOND - SECONDS_BEFORE_1970;
    return Stamp.pack(LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC));
  }

  /** What a stamp, which counts in two seconds, leaves out. */
  static int oddHundredths(long time) {
    return (int) (time % (2 * SECOND) / HUNDREDTH);
  }
}
