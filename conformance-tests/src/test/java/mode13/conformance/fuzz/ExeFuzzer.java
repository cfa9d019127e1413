package mode13.conformance.fuzz;

import java.time.Duration;

/** The MZ loader. */
public final class ExeFuzzer {

  private ExeFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    Guest.run("A.EXE", Guest.join("4D5A", data), Duration.ofMillis(1));
  }
}
