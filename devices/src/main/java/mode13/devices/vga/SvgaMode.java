package mode13.devices.vga;

/**
 * A mode beyond the VGA's.
 *
 * @param depth bits a pixel: 4 is planar, and 8, 15, 16, 24 and 32 are packed
 */
public record SvgaMode(int width, int height, int depth) {
  public boolean isPlanar() {
    return depth == 4;
  }

  /** The bits from one pixel to the next, within a plane if there are planes. */
  public int stride() {
    return isPlanar() ? 1 : depth + 7 & ~7;
  }

  /** The bytes in a line that is just as wide as the screen. */
  public int pitch() {
    return width * stride() / 8;
  }
}
