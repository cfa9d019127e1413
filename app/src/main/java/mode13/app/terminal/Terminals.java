package mode13.app.terminal;

/**
 * Which standard streams are terminals. Java can tell only whether input and output both are, so
 * the launcher passes the descriptors that are, as in {@code -Dmode13.terminals=02}.
 */
public final class Terminals {
  private Terminals() {}

  public static boolean input() {
    return isTerminal('0');
  }

  public static boolean output() {
    return isTerminal('1');
  }

  public static boolean error() {
    return isTerminal('2');
  }

  @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again without a terminal.
  private static boolean isTerminal(char descriptor) {
    String known = System.getProperty("mode13.terminals");
    return known == null ? System.console() != null : known.indexOf(descriptor) >= 0;
  }
}
