package mode13.benchmarks;

import java.nio.file.Path;
import java.util.List;

/**
 * Something to time: DOS commands, run in a copy of a folder.
 *
 * @param peerSetup commands that only the DOSBoxes run first, such as loading a DPMI host
 * @param cycles the DOSBoxes' instructions in a millisecond of the guest's time
 */
record Case(
    Group group,
    String name,
    Path folder,
    List<String> commands,
    List<String> peerSetup,
    int cycles,
    Checksum checksum) {

  /** Ten billion instructions a second, which no host reaches. */
  static final int UNLIMITED_CYCLES = 10_000_000;

  String title() {
    return group.label() + "/" + name;
  }
}
