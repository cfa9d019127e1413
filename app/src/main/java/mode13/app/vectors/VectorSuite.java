package mode13.app.vectors;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import mode13.cpu.Engine;

/** Runs processor vectors: a state, one instruction, and the state that real hardware reached. */
public final class VectorSuite {
  /** The outcome of one file of vectors, with one line for each failure. */
  public record FileResult(String name, int passed, List<String> failures) {}

  private final Engine engine;

  /** Under either kind of JIT, every vector goes through compiled code. */
  public VectorSuite(Engine engine) {
    this.engine = engine == Engine.JIT ? Engine.EAGER_JIT : engine;
  }

  /** Whether a file is named as vectors, or an archive of them, are. */
  public static boolean accepts(Path file) {
    return VectorFiles.accepts(file);
  }

  /**
   * Runs a .jsonl file, an archive, or all of those under a folder. Results arrive in order, on the
   * calling thread.
   *
   * @throws IOException with a line for the user, if something is unreadable or is not vectors
   */
  public void run(Path path, Consumer<FileResult> results) throws IOException {
    int window = 2 * Runtime.getRuntime().availableProcessors();
    Deque<CompletableFuture<FileResult>> running = new ArrayDeque<>();
    try {
      VectorFiles.forEach(
          path,
          (name, text) -> {
            running.add(CompletableFuture.supplyAsync(() -> runFile(name, text)));
            if (running.size() > window) {
              results.accept(running.remove().join());
            }
          });
      running.forEach(file -> results.accept(file.join()));
    } catch (CompletionException e) {
      if (e.getCause() instanceof MalformedVectorException cause) {
        throw new IOException(cause.getMessage(), cause);
      }
      throw e;
    }
  }

  private FileResult runFile(String name, String text) {
    List<Vector> vectors = VectorParser.parse(name, text);
    List<String> failures = new TestBench(engine).run(vectors);
    return new FileResult(name, vectors.size() - failures.size(), failures);
  }
}
