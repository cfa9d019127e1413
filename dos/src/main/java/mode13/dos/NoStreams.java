package mode13.dos;

import mode13.dos.host.StandardStreams;

/** The streams of a machine whose user has only its keyboard and screen. */
final class NoStreams implements StandardStreams {
  @Override
  public Connection connection() {
    return new Connection(false, false, true);
  }

  @Override
  public byte[] readInput(int limit, boolean wait) {
    return new byte[0];
  }

  @Override
  public void writeOutput(byte[] data, boolean error) {}
}
