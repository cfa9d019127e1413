package mode13.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import mode13.dos.Machine;
import mode13.dos.Outcome;
import mode13.dos.host.Names;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code dos} module, as an embedder uses it. */
class LibraryTest {
  private static final Path EXAMPLE = Path.of("../examples/Embed.java");

  @TempDir Path folder;

  @Test
  void theDocumentedExampleRuns() throws Exception {
    assertTrue(Files.readString(Path.of("../docs/library.md")).contains(Files.readString(EXAMPLE)));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(java, "-cp", classPath, EXAMPLE.toString(), folder.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertTrue(output.contains("C:\\>echo Hello from DOS\nHello from DOS\n"), output);
    assertEquals(0, process.waitFor());
  }

  @Test
  void severalMachinesRunAtOnce() throws Exception {
    // MOV AH, 0; INT 16h; MOV AH, 4Ch; INT 21h
    Files.write(folder.resolve("KEY.COM"), HexFormat.of().parseHex("B400CD16B44CCD21"));
    List<Outcome> outcomes =
        IntStream.range(0, 4)
            .parallel()
            .mapToObj(digit -> answer(Integer.toString(digit)))
            .toList();
    assertEquals(IntStream.range('0', '4').mapToObj(Outcome.Exited::new).toList(), outcomes);
  }

  @Test
  void longTextOutlastsTheKeyboardBuffer() throws Exception {
    // The program waits two seconds by INT 15h, and reads no key meanwhile.
    Files.write(folder.resolve("BUSY.COM"), HexFormat.of().parseHex("B486B92000CD15C3"));
    try (var machine = new Machine(folder)) {
      machine.start(Machine.INTERPRETER, "");
      machine.type("busy\necho The Quick Brown Fox, née 1999, jumps!>out.txt\n");
      machine.runFor(Duration.ofSeconds(5));
      assertEquals(
          "The Quick Brown Fox, née 1999, jumps!\r\n",
          Names.decode(machine.dos().readFile("OUT.TXT", 99)));
    }
  }

  @Test
  void aMissingProgramIsAnOutcome() throws IOException {
    try (var machine = new Machine(folder)) {
      machine.start("GONE.COM", "");
      assertTrue(
          assertInstanceOf(Outcome.Failed.class, machine.outcome()).reason().contains("GONE.COM"));
    }
  }

  private Outcome answer(String key) {
    try (var machine = new Machine(folder)) {
      machine.start("KEY.COM", "");
      machine.type(key);
      machine.runFor(Duration.ofSeconds(1));
      return machine.outcome();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
