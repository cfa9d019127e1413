package mode13.app.conformance;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Shows progress and failures as results arrive, and a table by area at the end. */
public final class Scoreboard {
  private static final int MOST_FAILURES_SHOWN = 3;
  private static final String ERASE_LINE = "\r\033[K";
  private static final long PROGRESS_LINE_NANOS = 5_000_000_000L;

  private record Score(int passed, int failed) {
    Score plus(Score other) {
      return new Score(passed + other.passed, failed + other.failed);
    }

    @Override
    public String toString() {
      return passed + " passed, " + failed + " failed";
    }
  }

  private final PrintStream out;
  private final PrintStream progress;
  private final boolean onTerminal;
  private final List<Result> results = new ArrayList<>();
  private final Map<String, Score> areas = new TreeMap<>();
  private Score total = new Score(0, 0);
  private long lastProgress = System.nanoTime();

  /** Progress is one changing line on a terminal, and otherwise a line every few seconds. */
  public Scoreboard(PrintStream out, PrintStream progress, boolean onTerminal) {
    this.out = out;
    this.progress = progress;
    this.onTerminal = onTerminal;
  }

  public void add(Result result) {
    results.add(result);
    var score = new Score(result.passed(), result.failures().size());
    areas.merge(result.area(), score, Score::plus);
    total = total.plus(score);
    if (score.failed > 0) {
      showFailures(result);
    }
    if (onTerminal || System.nanoTime() - lastProgress > PROGRESS_LINE_NANOS) {
      lastProgress = System.nanoTime();
      eraseProgress();
      progress.print("running " + printable(result.area()) + " (" + total + " so far)");
      progress.print(onTerminal ? "" : "\n");
    }
  }

  /** Prints the table, and as the last line the totals. */
  public void finish() {
    eraseProgress();
    int width = areas.keySet().stream().mapToInt(String::length).max().orElse(0);
    String row = "%-" + Math.max(width, "area".length()) + "s %9s %9s%n";
    out.printf(row, "area", "passed", "failed");
    areas.forEach((area, score) -> out.printf(row, printable(area), score.passed, score.failed));
    out.println();
    out.println(total);
  }

  public boolean allPassed() {
    return total.failed == 0;
  }

  public List<Result> results() {
    return results;
  }

  /** A guest's output must not be able to steer the terminal, or spoil an XML file. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF&&[^\\n\\t]]", "?");
  }

  private void showFailures(Result result) {
    eraseProgress();
    out.println("FAILED " + printable(result.name()));
    List<String> failures = result.failures();
    failures.stream()
        .limit(MOST_FAILURES_SHOWN)
        .forEach(failure -> out.print(printable(failure).indent(2)));
    if (failures.size() > MOST_FAILURES_SHOWN) {
      out.println("  and " + (failures.size() - MOST_FAILURES_SHOWN) + " more");
    }
    out.println();
  }

  private void eraseProgress() {
    progress.print(onTerminal ? ERASE_LINE : "");
  }
}
