package mode13.devices.vga;

/** A hardware cursor of 16x16 pixels. It lies over the picture and is not in video memory. */
public final class Sprite {
  public static final int SIZE = 16;

  private final int[] andMask = new int[SIZE];
  private final int[] xorMask = new int[SIZE];
  private int left;
  private int top;
  private boolean visible;

  Sprite() {}

  /** Each mask has a word for each row, with bit 15 leftmost. */
  public void show(int left, int top, int[] andMask, int[] xorMask) {
    this.left = left;
    this.top = top;
    System.arraycopy(andMask, 0, this.andMask, 0, SIZE);
    System.arraycopy(xorMask, 0, this.xorMask, 0, SIZE);
    visible = true;
  }

  public void hide() {
    visible = false;
  }

  /** What one pixel becomes under a pointer's masks. */
  public static int apply(int pixel, int andRow, int xorRow, int column, int white) {
    int bit = 0x8000 >> column;
    return ((andRow & bit) == 0 ? 0 : pixel) ^ ((xorRow & bit) == 0 ? 0 : white);
  }

  void drawOver(Frame frame) {
    if (!visible) {
      return;
    }
    int[] pixels = frame.pixels();
    for (int y = Math.max(top, 0); y < Math.min(top + SIZE, frame.height()); y++) {
      for (int x = Math.max(left, 0); x < Math.min(left + SIZE, frame.width()); x++) {
        int at = y * frame.width() + x;
        pixels[at] = apply(pixels[at], andMask[y - top], xorMask[y - top], x - left, 0xFFFFFF);
      }
    }
  }
}
