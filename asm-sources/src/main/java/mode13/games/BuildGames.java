package mode13.games;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds the bundled games into the module's resources: {@code BuildGames MODULE [GAME...]}. A game
 * is a folder of the module that holds a {@code game.properties}.
 */
public final class BuildGames {
  private BuildGames() {}

  public static void main(String[] args) throws IOException {
    System.setProperty("java.awt.headless", "true");
    if (args.length == 0) {
      System.err.println("usage: BuildGames MODULE [GAME...]");
      System.exit(2);
    }
    Path module = Path.of(args[0]).toAbsolutePath();
    Path output = Files.createDirectories(module.resolve("target/classes/mode13/bundled"));
    List<String> chosen = args.length > 1 ? List.of(args).subList(1, args.length) : gamesIn(module);
    try {
      chosen.parallelStream().forEach(name -> build(module, name, output));
    } catch (UncheckedIOException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
    Files.write(output.resolve("index.txt"), gamesIn(output));
  }

  private static void build(Path module, String name, Path output) {
    try {
      new GameBuild(module, name, output.resolve(name)).runIfStale();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot build " + name + ": " + e, e);
    }
  }

  private static List<String> gamesIn(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> Files.exists(entry.resolve(GameBuild.DESCRIPTOR)))
          .map(entry -> entry.getFileName().toString())
          .sorted()
          .toList();
    }
  }
}
