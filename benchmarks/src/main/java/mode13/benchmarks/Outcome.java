package mode13.benchmarks;

/** How one emulator did on one case. */
sealed interface Outcome {
  record Finished(double seconds, String checksum) implements Outcome {}

  record Failed(String why) implements Outcome {}

  /** A peer that was stopped after this long, by when another had finished. */
  record Beaten(double seconds) implements Outcome {}

  /** The emulator lacks what the case needs. */
  record Skipped() implements Outcome {}
}
