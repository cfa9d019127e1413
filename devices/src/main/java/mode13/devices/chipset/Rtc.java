package mode13.devices.chipset;

import java.time.LocalDateTime;
import mode13.devices.Clock;
import mode13.devices.IrqLine;
import mode13.devices.PortDevice;

/** The MC146818 real-time clock and its CMOS memory. */
public final class Rtc implements PortDevice {
  public static final int INDEX_PORT = 0x70;
  public static final int DATA_PORT = 0x71;

  // The alarm's registers each follow those of the seconds, minutes and hours.
  public static final int SECONDS = 0;
  public static final int MINUTES = 2;
  public static final int HOURS = 4;
  public static final int DAY = 7;
  public static final int MONTH = 8;
  public static final int YEAR = 9;
  public static final int STATUS_B = 0xB;
  public static final int STATUS_C = 0xC;
  public static final int CENTURY = 0x32;

  /** An enable in status B, and the flag in status C. */
  public static final int ALARM = 0x20;

  private static final int WEEKDAY = 6;
  private static final int STATUS_A = 0xA;
  private static final int STATUS_D = 0xD;

  private static final int UPDATE_IN_PROGRESS = 0x80;
  private static final int SET = 0x80;
  private static final int IRQ_FLAG = 0x80;
  private static final int PERIODIC = 0x40;
  private static final int UPDATE_ENDED = 0x10;
  private static final int BINARY = 4;
  private static final int HOURS_24 = 2;
  private static final int PM = 0x80;
  private static final int ALARM_ANY = 0xC0;
  private static final int BATTERY_GOOD = 0x80;
  private static final int RATE_1024_HZ = 0x26;

  private static final int CRYSTAL_HERTZ = 32_768;
  private static final long UPDATE_TIME = 2228 * Clock.MICROSECOND;

  private final transient Clock clock;
  private final transient Calendar calendar;
  private final transient IrqLine irq;

  private final byte[] cmos = new byte[128];
  private final Clock.Timer timer;
  private int index;

  /** The calendar's second that the registers show. Within it they keep what is written. */
  private long shownSecond = Long.MIN_VALUE;

  /** Events after this time are not yet in status C. */
  private long flagsTime;

  Rtc(Clock clock, Calendar calendar, IrqLine irq) {
    this.clock = clock;
    this.calendar = calendar;
    this.irq = irq;
    timer = clock.timer(this::catchUp);
    put(STATUS_A, RATE_1024_HZ);
    put(STATUS_B, HOURS_24);
    put(STATUS_D, BATTERY_GOOD);
  }

  @Override
  public int in(int port) {
    if (port == INDEX_PORT) {
      return 0xFF;
    }
    catchUp();
    int value = get(index);
    if (index == STATUS_C) {
      put(STATUS_C, 0);
      updateInterrupt();
    } else if (index == STATUS_A && !isFrozen()) {
      boolean updating = nextSecond(clock.now()) - clock.now() <= UPDATE_TIME;
      clock.steadyUntil(nextSecond(clock.now()) - (updating ? 0 : UPDATE_TIME));
      value |= updating ? UPDATE_IN_PROGRESS : 0;
    }
    return value;
  }

  @Override
  public void out(int port, int value) {
    if (port == INDEX_PORT) {
      index = value & 0x7F;
      return;
    }
    catchUp();
    switch (index) {
      case STATUS_A -> put(index, value & ~UPDATE_IN_PROGRESS);
      case STATUS_B -> writeStatusB(value);
      case STATUS_C, STATUS_D -> {}
      case SECONDS, MINUTES, HOURS, DAY, MONTH, YEAR, CENTURY -> {
        put(index, value);
        setCalendar();
      }
      default -> put(index, value);
    }
    updateInterrupt();
  }

  private void writeStatusB(int value) {
    if (isFrozen()) {
      setCalendar();
    }
    put(STATUS_B, (value & SET) != 0 ? value & ~UPDATE_ENDED : value);
    show(calendar.now());
  }

  private void catchUp() {
    long now = clock.now();
    if (!isFrozen() && calendar.second() != shownSecond) {
      show(calendar.now());
    }
    int flags = now >= nextPeriod(flagsTime) ? PERIODIC : 0;
    if (!isFrozen() && now >= nextSecond(flagsTime)) {
      boolean alarm = matchesAlarm(SECONDS) && matchesAlarm(MINUTES) && matchesAlarm(HOURS);
      flags |= UPDATE_ENDED | (alarm ? ALARM : 0);
    }
    flagsTime = now;
    put(STATUS_C, get(STATUS_C) | flags);
    updateInterrupt();
  }

  private void updateInterrupt() {
    int enabled = get(STATUS_B) & (PERIODIC | ALARM | UPDATE_ENDED);
    boolean requesting = (get(STATUS_C) & enabled) != 0;
    put(STATUS_C, get(STATUS_C) & ~IRQ_FLAG | (requesting ? IRQ_FLAG : 0));
    irq.set(requesting);
    if (requesting || enabled == 0) {
      timer.cancel();
    } else {
      long period = (enabled & PERIODIC) != 0 ? nextPeriod(flagsTime) : Clock.NEVER;
      timer.schedule(Math.min(period, nextSecond(flagsTime)));
    }
  }

  private long nextPeriod(long after) {
    int rate = get(STATUS_A) & 0xF;
    if (rate == 0) {
      return Clock.NEVER;
    }
    // Rates 1 and 2 are taps for faster crystals, and repeat rates 8 and 9.
    long hertz = CRYSTAL_HERTZ >> (rate < 3 ? rate + 6 : rate - 1);
    long within = after % Clock.SECOND;
    return after - within + Math.ceilDiv((within * hertz / Clock.SECOND + 1) * Clock.SECOND, hertz);
  }

  private static long nextSecond(long after) {
    return (after / Clock.SECOND + 1) * Clock.SECOND;
  }

  private boolean matchesAlarm(int register) {
    return get(register + 1) >= ALARM_ANY || get(register + 1) == get(register);
  }

  private void show(LocalDateTime time) {
    int hour = time.getHour();
    put(SECONDS, encode(time.getSecond()));
    put(MINUTES, encode(time.getMinute()));
    put(HOURS, is24Hour() ? encode(hour) : encode((hour + 11) % 12 + 1) | (hour >= 12 ? PM : 0));
    put(WEEKDAY, time.getDayOfWeek().getValue() % 7 + 1);
    put(DAY, encode(time.getDayOfMonth()));
    put(MONTH, encode(time.getMonthValue()));
    put(YEAR, encode(Math.floorMod(time.getYear(), 100)));
    put(CENTURY, Bcd.encode(time.getYear() / 100));
    shownSecond = calendar.second();
  }

  /** Fields are written one at a time, so together they may be no date. Any excess carries over. */
  private void setCalendar() {
    int hours = get(HOURS);
    int hour = is24Hour() ? decode(hours) : decode(hours & ~PM) % 12 + (hours >= PM ? 12 : 0);
    calendar.set(
        LocalDateTime.of(Bcd.decode(get(CENTURY)) * 100 + decode(get(YEAR)), 1, 1, 0, 0)
            .plusMonths(decode(get(MONTH)) - 1)
            .plusDays(decode(get(DAY)) - 1)
            .plusHours(hour)
            .plusMinutes(decode(get(MINUTES)))
            .plusSeconds(decode(get(SECONDS))));
    shownSecond = calendar.second();
  }

  private int encode(int value) {
    return (get(STATUS_B) & BINARY) != 0 ? value : Bcd.encode(value);
  }

  private int decode(int value) {
    return (get(STATUS_B) & BINARY) != 0 ? value : Bcd.decode(value);
  }

  private boolean is24Hour() {
    return (get(STATUS_B) & HOURS_24) != 0;
  }

  private boolean isFrozen() {
    return (get(STATUS_B) & SET) != 0;
  }

  private int get(int register) {
    return cmos[register] & 0xFF;
  }

  private void put(int register, int value) {
    cmos[register] = (byte) value;
  }
}
