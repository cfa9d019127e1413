package mode13.app.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Something that the user can mend. The message is all that they see. */
public final class UserError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int exitCode;

  private UserError(int exitCode, String message, @Nullable Throwable cause) {
    super(message, cause, false, false);
    this.exitCode = exitCode;
  }

  public static UserError usage(String message) {
    return new UserError(ExitCode.USAGE, message, null);
  }

  public static UserError cannotRun(String message) {
    return new UserError(ExitCode.CANNOT_RUN, message, null);
  }

  /** As "cannot write x.png: permission denied", given "write x.png". */
  public static UserError cannot(String action, IOException cause) {
    return new UserError(ExitCode.CANNOT_RUN, "cannot " + action + ": " + reason(cause), cause);
  }

  /** The cause in plain words, without the path that Java repeats. */
  public static String reason(IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or folder";
          case AccessDeniedException _ -> "permission denied";
          case FileAlreadyExistsException _ -> "something else has that name";
          case FileSystemException other -> other.getReason();
          default -> cause.getMessage();
        };
    return reason == null ? "it is damaged or cut short" : reason;
  }

  /** One line for a fault of mode13's own. With {@code -Dmode13.trace=true}, prints the trace. */
  public static String describeBug(Throwable bug) {
    if (Boolean.getBoolean("mode13.trace")) {
      bug.printStackTrace(System.err);
    }
    StackTraceElement[] trace = bug.getStackTrace();
    String place =
        trace.length == 0 ? "" : " at " + trace[0].getFileName() + ":" + trace[0].getLineNumber();
    return "a fault in mode13 itself ("
        + bug.toString().lines().findFirst().orElseThrow()
        + place
        + "). Please report it.";
  }

  public int exitCode() {
    return exitCode;
  }

  /** The message, which is never null. */
  public String text() {
    return String.valueOf(getMessage());
  }
}
