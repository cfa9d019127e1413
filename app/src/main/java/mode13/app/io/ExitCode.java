package mode13.app.io;

/** The exit codes that are mode13's own. */
public final class ExitCode {
  public static final int OK = 0;
  public static final int EXPECTATION_FAILED = 1;
  public static final int USAGE = 2;
  public static final int TIME_LIMIT = 124;
  public static final int CANNOT_RUN = 125;

  /** As if killed by SIGINT. */
  public static final int INTERRUPTED = 130;

  /** As if killed by SIGPIPE. */
  public static final int PIPE_CLOSED = 141;

  private ExitCode() {}
}
