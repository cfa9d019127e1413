package mode13.conformance.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import mode13.app.io.Scratch;
import mode13.debugger.symbols.SymbolFiles;

/** The readers of listings and maps. The input is a listing, a zero byte, and a map. */
public final class SymbolsFuzzer {
  /** MOV DX, 108h; MOV AH, 9; INT 21h; RET; "hi$". */
  private static final String CODE = "BA0801B409CD21C3686924";

  private static final String EXE_HEADER =
      "4D5A2B000100000002001000FFFF000000010000000000001C00000000000000";

  private SymbolsFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    String[] parts = new String(data, ISO_8859_1).split("\0", 2);
    try (var scratch = new Scratch()) {
      Path folder = scratch.newFolder();
      Files.writeString(folder.resolve("a.lst"), parts[0], ISO_8859_1);
      Files.writeString(folder.resolve("a.map"), parts.length > 1 ? parts[1] : "", ISO_8859_1);
      HexFormat hex = HexFormat.of();
      SymbolFiles.beside(Files.write(folder.resolve("a.com"), hex.parseHex(CODE)));
      SymbolFiles.beside(Files.write(folder.resolve("a.exe"), hex.parseHex(EXE_HEADER + CODE)));
    }
  }
}
