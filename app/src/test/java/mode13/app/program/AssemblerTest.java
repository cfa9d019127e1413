package mode13.app.program;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mode13.app.io.Scratch;
import mode13.app.io.UserError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AssemblerTest {
  @TempDir Path root;

  private Path write(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static byte[] assemble(Path source, boolean graded) throws IOException {
    try (var scratch = new Scratch()) {
      var assembler = new Assembler(List.of(), List.of(), graded ? source.getParent() : null);
      return Files.readAllBytes(assembler.assemble(source, scratch).program());
    }
  }

  @Test
  void sourcesWorkAsPeopleSaveThem() throws IOException {
    write("my work/Lib/Two.INC", "\uFEFFdb 2\r\n%include 'beside.inc'\r\n");
    write("my work/Lib/beside.inc", "db 3");
    write("shared.bin", "A");
    Path source =
        write(
            "my work/-$(x) y.ASM",
            "\uFEFFdb 1 \r\n%INCLUDE \"lib\\two.inc\"\r\nincbin \"../SHARED.BIN\"\r\n");
    assertArrayEquals(new byte[] {1, 2, 3, 'A'}, assemble(source, false));
  }

  @Test
  void errorsAreNasmsOwn() throws IOException {
    Path source = write("bad.asm", "nop\nmov ax, nowhere\n");
    UserError error = assertThrows(UserError.class, () -> assemble(source, false));
    assertEquals(125, error.exitCode());
    assertTrue(
        error.text().contains("bad.asm:2: error: symbol `nowhere' not defined"), error.text());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%include \"../answer.inc\"",
        "times 1 incbin \"ROOT/answer.inc\"",
        "incbin \"link\"",
        "%define name \"ROOT/answer.inc\"\ntimes 1 incbin name",
        "%strcat name \"ROOT/\", \"answer.inc\"\n%include name",
        "%strcat name \"../\", \"answer.inc\"\nincbin name",
        "%define name \"ROOT/broken.inc\"\n%include name"
      })
  void aGradedSourceReadsNothingOutsideItsFolder(String text) throws IOException {
    Path answer = write("answer.inc", "db 42");
    write("broken.inc", "%error secret");
    Path source = write("student/a.asm", text.replace("ROOT", root.toString()));
    Files.createSymbolicLink(root.resolve("student/link"), answer);
    UserError error = assertThrows(UserError.class, () -> assemble(source, true));
    assertTrue(error.text().contains("outside its folder"), error.text());
  }

  @Test
  void aSourceCannotWriteAMapFile() throws IOException {
    Path victim = root.resolve("victim");
    assertArrayEquals(
        new byte[] {1}, assemble(write("a.asm", "[map all " + victim + "]\ndb 1"), true));
    assertFalse(Files.exists(victim));
  }
}
