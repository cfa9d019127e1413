package mode13.dos.host;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.TimeZone;

/** A date and time as a directory entry packs them: the date in the top half of an int. */
public final class Stamp {
  public static final int FIRST_YEAR = 1980;
  private static final int LAST_YEAR = FIRST_YEAR + 127;

  /** Midnight on 1 January 1980. */
  public static final int EARLIEST = (1 << 5 | 1) << 16;

  private Stamp() {}

  public static int pack(LocalDateTime time) {
    if (time.getYear() < FIRST_YEAR) {
      return EARLIEST;
    }
    int year = Math.min(time.getYear(), LAST_YEAR) - FIRST_YEAR;
    int date = year << 9 | time.getMonthValue() << 5 | time.getDayOfMonth();
    return date << 16 | time.getHour() << 11 | time.getMinute() << 5 | time.getSecond() / 2;
  }

  /** Fields out of range, which DOS stores unchecked, carry into the next larger one. */
  public static LocalDateTime unpack(int stamp) {
    return LocalDateTime.of(FIRST_YEAR + (stamp >>> 25), 1, 1, 0, 0)
        .plusMonths((stamp >> 21 & 0xF) - 1)
        .plusDays((stamp >> 16 & 0x1F) - 1)
        .plusHours(stamp >> 11 & 0x1F)
        .plusMinutes(stamp >> 5 & 0x3F)
        .plusSeconds((stamp & 0x1F) * 2L);
  }

  /** A host's time in a zone. Its ZoneId would read the whole database of zones a second time. */
  public static LocalDateTime localTime(long millis, TimeZone zone) {
    return LocalDateTime.ofInstant(
        Instant.ofEpochMilli(millis), ZoneOffset.ofTotalSeconds(zone.getOffset(millis) / 1000));
  }
}
