package mode13.app.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Temporary folders, made when asked for and deleted together. */
public final class Scratch implements AutoCloseable {
  private @Nullable Path root;
  private int count;

  public Path newFolder() throws IOException {
    if (root == null) {
      root = Files.createTempDirectory("mode13-").toRealPath();
    }
    return Files.createDirectory(root.resolve(Integer.toString(count++)));
  }

  @Override
  public void close() {
    if (root != null) {
      FileUtils.deleteQuietly(root.toFile());
    }
  }
}
