package mode13.conformance.fuzz;

import java.util.List;
import mode13.debugger.symbols.DebugInfo;
import mode13.debugger.symbols.Image;
import mode13.debugger.symbols.Layout;

/** The readers of NASM's and linkers' maps, and of a program's header and COFF symbols. */
public final class MapFuzzer {
  private MapFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    List<String> lines = Tables.lines(data);
    for (Image image : List.of(Tables.image(), Image.of(data))) {
      var _ = new DebugInfo(image, Layout.ofMap(lines, image), List.of(), _ -> lines);
    }
  }
}
