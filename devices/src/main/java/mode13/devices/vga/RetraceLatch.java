package mode13.devices.vga;

/**
 * A value that the display takes up only at the next vertical retrace, as it does a start address.
 */
final class RetraceLatch {
  private final transient Beam beam;
  private int written;
  private int latched;
  private long frameOfWrite;

  RetraceLatch(Beam beam) {
    this.beam = beam;
  }

  int written() {
    return written;
  }

  int displayed() {
    return beam.frame() == frameOfWrite ? latched : written;
  }

  void write(int value) {
    latched = displayed();
    written = value;
    frameOfWrite = beam.frame();
  }

  /** Takes effect at once. */
  void force(int value) {
    written = value;
    latched = value;
  }
}
