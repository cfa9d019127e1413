package mode13.devices.vga;

/**
 * A picture of the screen, with one pixel for each pixel of the mode. It can be drawn into again.
 */
public final class Frame {
  private int width;
  private int height;
  private int[] pixels = new int[0];

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** Exactly width times height values of the form 0x00RRGGBB, top row first. Not a copy. */
  public int[] pixels() {
    return pixels;
  }

  void resize(int width, int height) {
    this.width = width;
    this.height = height;
    if (pixels.length != width * height) {
      pixels = new int[width * height];
    }
  }
}
