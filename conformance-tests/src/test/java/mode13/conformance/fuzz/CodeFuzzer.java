package mode13.conformance.fuzz;

import java.time.Duration;

/** Whatever a program can do: instructions, ports and services. */
public final class CodeFuzzer {

  private CodeFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    Guest.run("A.COM", data, Duration.ofMillis(10));
  }
}
