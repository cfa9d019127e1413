package mode13.app.program;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import mode13.app.io.DataFolder;
import mode13.app.io.Scratch;
import mode13.app.io.UserError;
import mode13.dos.Machine;
import mode13.dos.MachineConfig;
import mode13.dos.host.LocalHost;
import mode13.dos.host.StandardStreams;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code game.zip save} changes, makes, deletes and renames a file, and {@code game.zip} shows
 * them. data.tar.gz is the data folder that version 0.1.0 left after the first.
 */
class ArchiveSavesTest {
  private static final String SAVED = "first\r\nsecond\r\nlevel 3\r\nsound on\r\nkept\r\n";

  @TempDir Path folder;
  private final Scratch scratch = new Scratch();
  private Path zip;
  private Path data;

  private static final class Output implements StandardStreams {
    final StringBuilder text = new StringBuilder();

    @Override
    public Connection connection() {
      return new Connection(false, false, false);
    }

    @Override
    public byte[] readInput(int limit, boolean wait) {
      return new byte[0];
    }

    @Override
    public void writeOutput(byte[] bytes, boolean error) {
      text.append(new String(bytes, US_ASCII));
    }
  }

  @BeforeEach
  void copyArchive() throws IOException {
    data = folder.resolve("data");
    zip = folder.resolve("game.zip");
    try (InputStream in = fixture("game.zip")) {
      Files.copy(in, zip);
    }
  }

  @AfterEach
  void tidy() {
    scratch.close();
  }

  private static InputStream fixture(String name) throws IOException {
    return Files.newInputStream(Path.of("src/test/resources/saves-0.1.0", name));
  }

  private Program open(Path archive) throws IOException {
    return ProgramFolder.unpack(archive, scratch.newFolder(), new DataFolder(data, true))
        .pick(null);
  }

  private static LocalHost host(Program program, Output output) throws IOException {
    return new LocalHost(Map.of('C', program.drive()), output, ZoneOffset.UTC);
  }

  private String run(Path archive, String... arguments) throws IOException {
    Program program = open(archive);
    var output = new Output();
    try (var machine = new Machine(MachineConfig.DEFAULT, host(program, output))) {
      program.start(machine, List.of(arguments));
      machine.runFor(Duration.ofSeconds(5));
    }
    return output.text.toString();
  }

  /** In another format and order, with other times, and with a file manager's litter. */
  private Path repacked() throws IOException {
    Path tar = folder.resolve("again.tar");
    try (var in = new ZipFile(zip.toFile());
        var out = new TarArchiveOutputStream(Files.newOutputStream(tar))) {
      for (ZipEntry file : Collections.list(in.entries()).reversed()) {
        var entry = new TarArchiveEntry("./" + file.getName());
        entry.setSize(file.getSize());
        out.putArchiveEntry(entry);
        in.getInputStream(file).transferTo(out);
        out.closeArchiveEntry();
      }
      out.putArchiveEntry(new TarArchiveEntry("game/.DS_Store"));
      out.closeArchiveEntry();
    }
    return tar;
  }

  @Test
  void theSavesOfTheFirstReleaseOpenWholeAndFollowARepacking() throws IOException {
    try (var in = new TarArchiveInputStream(new GZIPInputStream(fixture("data.tar.gz")))) {
      new Expander().expand(in, data);
    }
    assertEquals(SAVED, run(zip));
    assertEquals(SAVED, run(repacked()));
    assertEquals("2\n", Files.readString(data.resolve("version")));
  }

  @Test
  void savesSurviveRepackingUnderANameThatNeverChanges() throws IOException {
    run(zip, "save");
    assertEquals(SAVED, run(repacked()));
    assertTrue(Files.isDirectory(data.resolve("archives/contents-ea03ba1e119838da")));
  }

  @Test
  void theFolderOfALaterVersionIsRefused() throws IOException {
    Files.writeString(Files.createDirectory(data).resolve("version"), "3\n");
    assertTrue(assertThrows(UserError.class, () -> open(zip)).text().contains("has version 3"));
  }

  @Test
  void aRunThatMayNotWriteMakesNoFolder() throws IOException {
    ProgramFolder.unpack(zip, scratch.newFolder(), new DataFolder(data, false)).pick(null);
    assertFalse(Files.exists(data));
  }

  @Test
  void runsThatAppendToOneFileAtOnceLoseNothing() throws Exception {
    int runs = 4;
    int writes = 50;
    String path = "C:\\game\\SCORES.TXT";
    Program program = open(zip);
    var together = new CyclicBarrier(runs);
    Callable<Void> appender =
        () -> {
          try (LocalHost host = host(program, new Output())) {
            together.await();
            for (int i = 0; i < writes; i++) {
              host.open(path, true);
              host.write(path, host.size(path), new byte[] {'x'});
              host.close(path);
            }
          }
          return null;
        };
    try (var pool = Executors.newFixedThreadPool(runs)) {
      for (var done : pool.invokeAll(Collections.nCopies(runs, appender))) {
        done.get();
      }
    }
    assertEquals(
        "first\r\n" + "x".repeat(runs * writes),
        Files.readString(program.drive().changes().resolve("game/SCORES.TXT")));
  }
}
