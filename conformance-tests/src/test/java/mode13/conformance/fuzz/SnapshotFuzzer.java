package mode13.conformance.fuzz;

import static mode13.conformance.fuzz.StateFiles.PROGRAM;

import mode13.debugger.state.SavedMachine;
import mode13.debugger.state.StateFile;

/** The reading and restoring of snapshot files. */
public final class SnapshotFuzzer {
  private SnapshotFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    StateFiles.fuzz(
        StateFile.SNAPSHOT,
        data,
        (machine, file) -> SavedMachine.of(machine, PROGRAM).save(file),
        (machine, file) -> SavedMachine.load(file, PROGRAM).restore(machine));
  }
}
