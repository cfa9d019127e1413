package mode13.app.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import mode13.app.io.ExitCode;
import mode13.app.io.UserFolders;
import mode13.app.program.BundledGame;
import picocli.CommandLine.Command;

/** {@code mode13 games}. */
@Command(name = "games", description = "List the bundled games and their controls.")
final class GamesCommand implements Callable<Integer> {
  @Override
  public Integer call() throws IOException {
    for (BundledGame game : BundledGame.all()) {
      System.out.println(game.name());
      System.out.print(game.description().indent(2));
      System.out.println(game.controls().indent(4));
    }
    System.out.println("Play one with: mode13 run NAME");
    System.out.println("Saved games are kept in " + UserFolders.data().resolve("games"));
    return ExitCode.OK;
  }
}
