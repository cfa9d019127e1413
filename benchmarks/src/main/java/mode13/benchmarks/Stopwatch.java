package mode13.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import mode13.benchmarks.Outcome.Failed;
import mode13.benchmarks.Outcome.Finished;
import org.apache.commons.io.FileUtils;

/** Times whole processes, from start to exit, each on a fresh copy of its case's folder. */
record Stopwatch(Path scratch, int runs, Duration timeout) {
  /** The fastest of the runs, all of which must agree. */
  Outcome time(Case subject, Emulator emulator) throws IOException, InterruptedException {
    if (!emulator.runs(subject.group())) {
      return new Outcome.Skipped();
    }
    Outcome best = timeOnce(subject, emulator);
    for (int i = 1; i < runs && best instanceof Finished earlier; i++) {
      Outcome next = timeOnce(subject, emulator);
      if (next instanceof Finished later && !later.checksum().equals(earlier.checksum())) {
        best = new Failed("unsteady checksum");
      } else if (!(next instanceof Finished later) || later.seconds() < earlier.seconds()) {
        best = next;
      }
    }
    return best;
  }

  private Outcome timeOnce(Case subject, Emulator emulator)
      throws IOException, InterruptedException {
    Path directory = Files.createTempDirectory(scratch, "run");
    Path drive = directory.resolve(Emulator.DRIVE);
    FileUtils.copyDirectory(subject.folder().toFile(), drive.toFile());
    ProcessBuilder builder =
        new ProcessBuilder(emulator.prepare(subject, directory))
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().putAll(Map.of("SDL_VIDEODRIVER", "dummy", "SDL_AUDIODRIVER", "dummy"));
    long start = System.nanoTime();
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      if (!process.waitFor(timeout)) {
        return new Failed("over " + timeout.toSeconds() + " s");
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      return subject
          .checksum()
          .of(drive)
          .<Outcome>map(checksum -> new Finished(seconds, checksum))
          .orElse(new Failed("no result"));
    } finally {
      process.destroyForcibly().waitFor();
      FileUtils.deleteDirectory(directory.toFile());
    }
  }
}
