package mode13.app.run;

import java.io.IOException;
import mode13.app.io.ExitCode;
import mode13.app.io.UserError;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param exitCode mode13's
 * @param message for the user, if there is anything to say
 */
public record Ending(Reason reason, int exitCode, @Nullable String message) {
  /** A report names these in lower case. */
  public enum Reason {
    EXIT,
    QUIT,
    EXPECTATION_FAILED,
    TIME_LIMIT,
    ERROR,
    WINDOW_CLOSED,
    PIPE_CLOSED,
    INTERRUPTED
  }

  public static final Ending QUIT = new Ending(Reason.QUIT, ExitCode.OK, null);
  public static final Ending WINDOW_CLOSED = new Ending(Reason.WINDOW_CLOSED, ExitCode.OK, null);
  public static final Ending INTERRUPTED =
      new Ending(Reason.INTERRUPTED, ExitCode.INTERRUPTED, null);
  static final Ending EXPECTATION_FAILED =
      new Ending(Reason.EXPECTATION_FAILED, ExitCode.EXPECTATION_FAILED, null);

  public static Ending error(String message) {
    return new Ending(Reason.ERROR, ExitCode.CANNOT_RUN, message);
  }

  /** A reader that has had enough, as {@code head} has, is no error worth a message. */
  static Ending ofOutputFailure(IOException failure) {
    String reason = UserError.reason(failure);
    return reason.contains("pipe")
        ? new Ending(Reason.PIPE_CLOSED, ExitCode.PIPE_CLOSED, null)
        : error("cannot write the program's output: " + reason);
  }
}
