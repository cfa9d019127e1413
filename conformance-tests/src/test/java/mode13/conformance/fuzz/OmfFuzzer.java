package mode13.conformance.fuzz;

import mode13.debugger.link.LinkException;
import mode13.debugger.link.Linker;
import mode13.debugger.symbols.Image;
import mode13.debugger.symbols.Layout;

/** The linker, and the reading of what it writes. */
public final class OmfFuzzer {
  private OmfFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    try {
      var linker = new Linker(data);
      var _ = Layout.ofMap(linker.map().lines().toList(), Image.of(linker.exe()));
    } catch (LinkException _) {
      // Refusing it is right.
    }
  }
}
