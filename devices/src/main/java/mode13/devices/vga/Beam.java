package mode13.devices.vga;

import mode13.devices.Clock;

/** Where the monitor's beam is, worked out from the clock. A frame starts with vertical retrace. */
public final class Beam {
  private static final int DISPLAY_DISABLED = 0x01;
  private static final int VERTICAL_RETRACE = 0x08;

  private final transient Clock clock;
  private Timing timing;

  /** When frame number {@link #originFrame} started. */
  private long origin;

  private long originFrame;

  // Programs poll the status in tight loops, so it is kept until it changes.
  private transient int status;
  private transient long statusExpiry;

  Beam(Clock clock, Timing timing) {
    this.clock = clock;
    this.timing = timing;
  }

  /** When the next vertical retrace starts. */
  public long nextRetrace() {
    return clock.now() - position() + timing.frameTime();
  }

  /** When the beam next finishes a picture, which is the best moment to render one. */
  public long nextPicture() {
    long wait = (long) timing.bottomLine() * timing.lineTime() - position();
    return clock.now() + (wait > 0 ? wait : wait + timing.frameTime());
  }

  long frame() {
    return originFrame + (clock.now() - origin) / timing.frameTime();
  }

  /** The first line of the picture that has yet to start. */
  int comingLine() {
    return Math.max(0, (int) (position() / timing.lineTime()) + 1 - timing.topLine());
  }

  int displayedLines() {
    return timing.displayedLines();
  }

  /** The beam keeps its place, as programs change the timing in mid-frame and go on counting. */
  void setTiming(Timing next) {
    long position = Math.min(position(), next.frameTime() - 1);
    originFrame = frame();
    origin = clock.now() - position;
    timing = next;
    forgetStatus();
  }

  void forgetStatus() {
    statusExpiry = 0;
  }

  /** Input Status 1. */
  int status() {
    long now = clock.now();
    if (now >= statusExpiry) {
      long position = position();
      statusExpiry = now - position + updateStatus(position);
    }
    return status;
  }

  /** Until when the last {@link #status} holds. */
  long statusExpiry() {
    return statusExpiry;
  }

  /** Sets the status for a position in the frame, and returns the position where it ends. */
  private long updateStatus(long position) {
    long lineTime = timing.lineTime();
    long line = position / lineTime;
    status = DISPLAY_DISABLED;
    if (line < timing.retraceLines()) {
      status |= VERTICAL_RETRACE;
      return timing.retraceLines() * lineTime;
    }
    if (line < timing.topLine()) {
      return timing.topLine() * lineTime;
    }
    if (line >= timing.bottomLine()) {
      return timing.frameTime();
    }
    long activeEnd = line * lineTime + timing.activeTime();
    if (position >= activeEnd) {
      return (line + 1) * lineTime;
    }
    status = 0;
    return activeEnd;
  }

  private long position() {
    return (clock.now() - origin) % timing.frameTime();
  }
}
