package mode13.dos.mouse;

import mode13.dos.pc.Pc;
import mode13.dos.video.VideoBios;

/** The mouse driver: INT 33h. */
public final class Mouse {
  public static final int LEFT = 0;
  public static final int RIGHT = 1;
  public static final int MIDDLE = 2;

  public Mouse(Pc pc, VideoBios video) {}

  public void moveTo(int x, int y) {}

  public void moveBy(int dx, int dy) {}

  public void setButton(int button, boolean down) {}

  public boolean isInUse() {
    return false;
  }

  public boolean wantsCapture() {
    return false;
  }

  public boolean isPointerVisible() {
    return false;
  }

  public void showPointer() {}

  public int callback() {
    return 0;
  }
}
