package mode13.conformance.fuzz;

import java.util.List;
import mode13.debugger.symbols.DebugInfo;
import mode13.debugger.symbols.Image;
import mode13.debugger.symbols.Layout;
import mode13.debugger.symbols.Listing;

/** The readers of NASM, MASM and TASM listings. The input also serves as every source file. */
public final class ListingFuzzer {
  private ListingFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    List<String> lines = Tables.lines(data);
    Image image = Tables.image();
    Listing listing = Listing.parse(lines, "a.lst", "a.asm", _ -> lines);
    var _ = new DebugInfo(image, Layout.ofMap(List.of(), image), List.of(listing), _ -> lines);
  }
}
