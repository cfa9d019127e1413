package mode13.devices.vga;

import mode13.devices.Clock;

/**
 * The shape of one frame in time. Lines are counted from the start of vertical retrace.
 *
 * @param lineTime nanoseconds for each line
 * @param activeTime the part of a line that has a picture
 * @param topLine the first line with a picture
 */
record Timing(
    int lineTime,
    int activeTime,
    int totalLines,
    int retraceLines,
    int topLine,
    int displayedLines) {
  private static final int CLOCK_25_MHZ = 25_175_000;
  private static final int CLOCK_28_MHZ = 28_322_000;

  /** Registers that describe no real raster still give one with a retrace, so no wait hangs. */
  static Timing of(Crtc crtc, Sequencer sequencer, int clockSelect) {
    long dotClock = clockSelect == 0 ? CLOCK_25_MHZ : CLOCK_28_MHZ;
    long dots = sequencer.dotsPerCharacter() * (sequencer.halvesDotClock() ? 2L : 1L);
    int total = crtc.totalLines();
    return new Timing(
        (int) Math.ceilDiv(crtc.totalColumns() * dots * Clock.SECOND, dotClock),
        (int)
            (Math.min(crtc.displayedColumns(), crtc.totalColumns() - 1)
                * dots
                * Clock.SECOND
                / dotClock),
        total,
        Math.min(crtc.retraceLines(), total - 1),
        Math.max(total - crtc.retraceStart(), 1),
        crtc.displayedLines());
  }

  /** The proportions of the standard 640x480 raster, at 70 Hz for 200 and 400 lines, else 60 Hz. */
  static Timing of(SvgaMode mode) {
    int lines = mode.height() < 350 ? 2 * mode.height() : mode.height();
    int total = lines * 525 / 480;
    int lineTime = (int) (Clock.SECOND / (lines == 400 ? 70 : 60) / total);
    return new Timing(
        lineTime,
        lineTime * 4 / 5,
        total,
        Math.ceilDiv(total, 263),
        (total - lines) * 7 / 9,
        lines);
  }

  long frameTime() {
    return (long) lineTime * totalLines;
  }

  /** The line after the last one with a picture. */
  int bottomLine() {
    return Math.min(topLine + displayedLines, totalLines);
  }
}
