package mode13.dos.video;

import java.util.function.IntConsumer;
import mode13.dos.pc.Pc;

/** The video BIOS: INT 10h. */
public final class VideoBios {
  public VideoBios(Pc pc) {}

  public void teletype(int character) {}

  public void onTeletype(IntConsumer listener) {}

  public String screenText() {
    return "";
  }

  public boolean programDrew() {
    return false;
  }

  public int cursorColumn() {
    return 0;
  }

  public int columns() {
    return 80;
  }

  public void clearScreen() {}

  public void setMode(int number) {}

  public int setLinearMode(int width, int height, int bitsPerPixel) {
    return 0;
  }
}
