package mode13.conformance.fuzz;

import java.time.Duration;

/** The loader of bare DJGPP programs. */
public final class CoffFuzzer {

  private CoffFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    Guest.run("A", Guest.join("4C01", data), Duration.ofMillis(5));
  }
}
