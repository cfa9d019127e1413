package mode13.devices.chipset;

import mode13.devices.Clock;
import mode13.devices.IrqLine;
import mode13.devices.PortDevice;

/** The 8254 interval timer, with port 61h, which connects its counter 2 to the speaker. */
public final class Pit implements PortDevice {
  public static final int COUNTER_PORT = 0x40;
  public static final int CONTROL_PORT = 0x43;
  public static final int SPEAKER_PORT = 0x61;
  public static final int SPEAKER_GATE = 1;
  public static final int SPEAKER_DATA = 2;

  /** The clock is a third of the NTSC colour carrier: 21 ticks in exactly 17,600 ns. */
  private static final long TICKS = 21;

  private static final long NANOS = 17_600;
  static final double HERTZ = (double) TICKS * Clock.SECOND / NANOS;

  private static final int REFRESH_TICKS = 18;
  private static final int REFRESH_TOGGLE = 0x10;
  private static final int SPEAKER_OUT = 0x20;
  private static final int READ_BACK = 3;
  private static final int READ_BACK_NO_STATUS = 0x10;
  private static final int READ_BACK_NO_COUNT = 0x20;

  private final transient Clock clock;
  private final transient IrqLine irq;
  private transient Runnable beforeSpeakerChange = () -> {};

  private final Counter system = new Counter();
  private final Counter refresh = new Counter();
  private final Counter speaker = new Counter();
  private final Clock.Timer riseTimer;
  private int speakerControl;

  Pit(Clock clock, IrqLine irq) {
    this.clock = clock;
    this.irq = irq;
    riseTimer = clock.timer(this::rise);
    speaker.setGate(0, false);
  }

  /** The tick in which a time falls. */
  public static long tickAt(long time) {
    return time / NANOS * TICKS + time % NANOS * TICKS / NANOS;
  }

  /** When a tick begins. */
  public static long timeOf(long tick) {
    return tick == Clock.NEVER
        ? Clock.NEVER
        : tick / TICKS * NANOS + Math.ceilDiv(tick % TICKS * NANOS, TICKS);
  }

  public Counter speakerCounter() {
    return speaker;
  }

  /** Whether port 61h lets counter 2's output through to the speaker. */
  public boolean isSpeakerOn() {
    return (speakerControl & SPEAKER_DATA) != 0;
  }

  public void beforeSpeakerChange(Runnable listener) {
    beforeSpeakerChange = listener;
  }

  @Override
  public int in(int port) {
    long tick = tickAt(clock.now());
    return switch (port) {
      case SPEAKER_PORT -> readSpeakerPort(tick);
      case CONTROL_PORT -> 0xFF;
      default -> counter(port & 3).read(tick);
    };
  }

  @Override
  public void out(int port, int value) {
    long tick = tickAt(clock.now());
    if (port == SPEAKER_PORT) {
      beforeSpeakerChange.run();
      speakerControl = value & 0xF;
      speaker.setGate(tick, (value & SPEAKER_GATE) != 0);
    } else if (port != CONTROL_PORT) {
      program(counter(port & 3), false, tick, value);
    } else if (value >> 6 == READ_BACK) {
      readBack(tick, value);
    } else if ((value & 0x30) == 0) {
      counter(value >> 6).latchCount(tick);
    } else {
      program(counter(value >> 6), true, tick, value);
    }
  }

  public String describe() {
    long tick = tickAt(clock.now());
    return "counter 0 (IRQ 0):   %s\ncounter 1 (refresh): %s\ncounter 2 (speaker): %s\nspeaker %s"
        .formatted(
            system.describe(tick),
            refresh.describe(tick),
            speaker.describe(tick),
            isSpeakerOn() ? "on" : "off");
  }

  private void program(Counter counter, boolean control, long tick, int value) {
    if (counter == speaker) {
      beforeSpeakerChange.run();
    }
    boolean wasHigh = counter.out(tick);
    if (control) {
      counter.writeControl(tick, value);
    } else {
      counter.write(tick, value);
    }
    if (counter == system) {
      if (system.out(tick) != wasHigh) {
        irq.set(false);
        irq.set(!wasHigh);
      }
      riseTimer.schedule(timeOf(system.nextRise(tick)));
    }
  }

  private void readBack(long tick, int value) {
    for (int number = 0; number < 3; number++) {
      if ((value & 2 << number) != 0) {
        if ((value & READ_BACK_NO_COUNT) == 0) {
          counter(number).latchCount(tick);
        }
        if ((value & READ_BACK_NO_STATUS) == 0) {
          counter(number).latchStatus(tick);
        }
      }
    }
  }

  private int readSpeakerPort(long tick) {
    long refreshes = tick / REFRESH_TICKS;
    clock.steadyUntil(timeOf(Math.min((refreshes + 1) * REFRESH_TICKS, speaker.nextEdge(tick))));
    return speakerControl
        | (refreshes % 2 == 0 ? 0 : REFRESH_TOGGLE)
        | (speaker.out(tick) ? SPEAKER_OUT : 0);
  }

  /** Only rising edges are events, so the line falls just before each. */
  private void rise() {
    irq.set(false);
    irq.set(true);
    riseTimer.schedule(timeOf(system.nextRise(tickAt(clock.now()))));
  }

  private Counter counter(int number) {
    return switch (number) {
      case 0 -> system;
      case 1 -> refresh;
      default -> speaker;
    };
  }
}
