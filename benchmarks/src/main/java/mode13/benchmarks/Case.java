package mode13.benchmarks;

import java.nio.file.Path;
import java.util.List;

/**
 * Something to time: DOS commands, run in a copy of a folder.
 *
 * @param peerSetup commands that only the DOSBoxes run first, such as loading a DPMI host
 */
record Case(
    Group group,
    String name,
    Path folder,
    List<String> commands,
    List<String> peerSetup,
    Checksum checksum) {

  String title() {
    return group.label() + "/" + name;
  }
}
