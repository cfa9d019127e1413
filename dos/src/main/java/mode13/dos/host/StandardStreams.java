package mode13.dos.host;

/** The host's standard streams, as the guest's console sees them. */
public interface StandardStreams {
  /**
   * How the streams are connected now.
   *
   * @param inputPiped standard input is a file or a pipe
   * @param outputRedirected programs that ask are told that standard output is a file
   * @param keysMayCome a terminal, a window or a script may still press keys; if not, a handle read
   *     of the console gets end of file once piped input is used up
   */
  record Connection(boolean inputPiped, boolean outputRedirected, boolean keysMayCome) {}

  Connection connection();

  /**
   * Up to {@code limit} bytes of piped input; none if it is used up. Unless {@code wait} is set,
   * only bytes that have already arrived are returned.
   */
  byte[] readInput(int limit, boolean wait);

  /** Writes to standard output, or to standard error. */
  void writeOutput(byte[] data, boolean error);
}
