package mode13.app.io;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import mode13.devices.Clock;

/** Lengths of time as users write them: 500ms, 5s, 1.5m, 2h. */
public final class Times {
  private static final long MINUTE = 60 * Clock.SECOND;
  private static final long HOUR = 60 * MINUTE;
  private static final long LONGEST = 1000 * HOUR;

  private Times() {}

  /** Returns nanoseconds. */
  public static long parse(String text) {
    int digits = 0;
    while (digits < text.length() && ".0123456789".indexOf(text.charAt(digits)) >= 0) {
      digits++;
    }
    long unit =
        switch (text.substring(digits).toLowerCase(Locale.ROOT)) {
          case "ms" -> Clock.MILLISECOND;
          case "s" -> Clock.SECOND;
          case "m" -> MINUTE;
          case "h" -> HOUR;
          default -> throw notATime(text);
        };
    double nanos;
    try {
      nanos = Double.parseDouble(text.substring(0, digits)) * unit;
    } catch (NumberFormatException _) {
      throw notATime(text);
    }
    if (nanos > LONGEST) {
      throw new IllegalArgumentException("'" + text + "' is longer than the limit of 1000h");
    }
    return Math.round(nanos);
  }

  /** In seconds, to the millisecond. */
  public static String format(long nanos) {
    BigDecimal seconds = BigDecimal.valueOf(nanos, 9).setScale(3, RoundingMode.HALF_UP);
    return seconds.stripTrailingZeros().toPlainString() + "s";
  }

  private static IllegalArgumentException notATime(String text) {
    return new IllegalArgumentException("'" + text + "' is not a time such as 500ms, 5s or 2m");
  }
}
