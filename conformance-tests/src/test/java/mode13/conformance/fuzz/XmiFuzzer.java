package mode13.conformance.fuzz;

import java.time.Duration;

/** MIDPAK's reading and playing of music. */
public final class XmiFuzzer {
  /** Registers the 16 KB after itself by INT 66h function 0704h, plays them by 0702h, and halts. */
  private static final String PLAYER = "B80407BB19018CC9BE004031FFCD66B8020731DBCD66F4EBFD";

  private XmiFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    Guest.run("A.COM", Guest.join(PLAYER, data), Duration.ofMillis(300));
  }
}
