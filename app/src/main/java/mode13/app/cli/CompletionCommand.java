package mode13.app.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code mode13 completion}. */
@Command(name = "completion", description = "Print a completion script for bash and zsh.")
final class CompletionCommand implements Runnable {
  @Override
  public void run() {
    System.out.print(AutoComplete.bash("mode13", Cli.parser("")));
  }
}
