package mode13.conformance.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import mode13.app.conformance.Scenario;
import mode13.app.io.UserError;

/** The parser of scripts and scenarios, which may fail only with words for the user. */
public final class ScriptFuzzer {
  private ScriptFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    try {
      var _ = new Scenario(Path.of("fuzz", "a.scenario"), new String(data, UTF_8));
    } catch (UserError e) {
      if (!e.text().startsWith("a.scenario")) {
        throw new AssertionError("the error does not name the file: " + e.text(), e);
      }
    }
  }
}
