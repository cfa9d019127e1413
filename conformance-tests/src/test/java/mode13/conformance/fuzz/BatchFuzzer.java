package mode13.conformance.fuzz;

import java.time.Duration;

/** The command interpreter. */
public final class BatchFuzzer {

  private BatchFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    Guest.run("A.BAT", data, Duration.ofMillis(5));
  }
}
