package mode13.dos.host;

import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The real host. */
public final class LocalHost implements Host, Closeable {
  private final StandardStreams streams;

  public LocalHost(Map<Character, Drive> drives, StandardStreams streams, ZoneId zone)
      throws IOException {
    this.streams = streams;
  }

  public void flush() {}

  @Override
  public void close() throws IOException {}

  @Override
  public Connection connection() {
    return streams.connection();
  }

  @Override
  public byte[] readInput(int limit, boolean wait) {
    return streams.readInput(limit, wait);
  }

  @Override
  public void writeOutput(byte[] data, boolean error) {
    streams.writeOutput(data, error);
  }

  @Override
  public int drives() {
    return 0;
  }

  @Override
  public @Nullable Entry find(String path) {
    return null;
  }

  @Override
  public List<Entry> list(String folder, String pattern) {
    return List.of();
  }

  @Override
  public Entry create(String path) {
    return new Entry(path, "", 0, 0, 0);
  }

  @Override
  public void open(String path, boolean forWriting) {}

  @Override
  public byte[] read(String path, long position, int length) {
    return new byte[0];
  }

  @Override
  public int write(String path, long position, byte[] data) {
    return 0;
  }

  @Override
  public long size(String path) {
    return 0;
  }

  @Override
  public void resize(String path, long size) {}

  @Override
  public void close(String path) {}

  @Override
  public void makeFolder(String path) {}

  @Override
  public void delete(String path) {}

  @Override
  public void rename(String from, String to) {}

  @Override
  public void setAttributes(String path, int attributes) {}

  @Override
  public void setStamp(String path, int stamp, boolean lasting) {}

  @Override
  public long freeSpace(String path) {
    return 0;
  }
}
