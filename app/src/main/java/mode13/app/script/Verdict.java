package mode13.app.script;

import org.jspecify.annotations.Nullable;

/**
 * What became of one expectation.
 *
 * @param place the script's name and the line
 * @param actual what was found instead, if it failed
 */
public record Verdict(
    String place, int line, String command, Status status, @Nullable String actual) {
  /** An expectation is not reached if the run stops before it. */
  public enum Status {
    PASSED,
    FAILED,
    NOT_REACHED
  }

  public String describe() {
    return place + ": failed: " + command + "\n  actual: " + actual;
  }
}
