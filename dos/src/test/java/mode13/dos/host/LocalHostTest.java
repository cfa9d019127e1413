package mode13.dos.host;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalHostTest {
  @TempDir Path outside;
  private Path folder;
  private LocalHost host;

  @BeforeEach
  void mount() throws IOException {
    folder = Files.createDirectory(outside.resolve("drive"));
    mount(Drive.direct(folder));
  }

  @AfterEach
  void unmount() throws IOException {
    host.close();
  }

  @Test
  void aFileMadeOnTheHostShowsAtOnce() throws IOException {
    assertNull(host.find("C:\\LATE.TXT"));
    put("late.txt", "x");
    assertEquals(1, host.find("C:\\LATE.TXT").size());
    put("Later.Txt", "y");
    assertEquals(List.of("late.txt", "Later.Txt"), names("C:\\"));
    Files.delete(folder.resolve("late.txt"));
    assertNull(host.find("C:\\LATE.TXT"));
  }

  @Test
  void writingKeepsTheHostsSpellingAndMakesNoSecondFile() throws IOException {
    put("ReadMe.txt", "old text");
    write("C:\\README.TXT", "new");
    assertArrayEquals(new String[] {"ReadMe.txt"}, folder.toFile().list());
    assertEquals("new", Files.readString(folder.resolve("ReadMe.txt")));
  }

  @ParameterizedTest
  @CsvSource({
    "ocp260pre6.zip, OCP260~1.ZIP",
    "a b.txt, AB~1.TXT",
    "archive.tar.gz, ARCHIV~1.GZ",
    "index.html, INDEX~1.HTM",
    "a+b.c, A_B~1.C",
    "Makefile, MAKEFILE"
  })
  void aliasesAreThoseOfWindows(String name, String alias) throws IOException {
    put(name, "");
    assertEquals(alias, host.find("C:\\" + name).alias());
    assertEquals(name, host.find("C:\\" + alias).name());
  }

  @Test
  void namesThatDifferOnlyInCaseCanBothBeReached() throws IOException {
    put("A.TXT", "upper");
    put("a.txt", "lower");
    assumeTrue(folder.toFile().list().length == 2);
    assertEquals("upper", read("C:\\a.txt"));
    assertEquals("lower", read("C:\\A~1.TXT"));
  }

  @Test
  void manyLikeNamesGetDistinctAliases() {
    var index = new FolderIndex();
    index.update(
        Stream.iterate(0, i -> i + 1).limit(20_000).map(i -> "photograph " + i + ".jpeg").toList());
    assertEquals(
        20_000,
        index.all().stream()
            .map(FolderIndex.Name::alias)
            .filter(Names::isShortName)
            .distinct()
            .count());
  }

  @Test
  void dotNamesAreOutOfSightAndReach() throws IOException {
    put(".secret", "x");
    Files.createSymbolicLink(folder.resolve("peek"), Path.of(".secret"));
    assertEquals(List.of(), names("C:\\"));
    assertNull(host.find("C:\\.secret"));
    assertThrows(DosException.class, () -> host.create("C:\\.profile"));
    assertThrows(DosException.class, () -> host.create("C:\\..\\escaped"));
    assertThrows(DosException.class, () -> host.create("C:\\a/../../escaped"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void linksLeadOnlyInside(boolean readOnly) throws IOException {
    mount(readOnly ? Drive.direct(folder).readOnly() : Drive.direct(folder));
    Files.writeString(outside.resolve("private"), "mine");
    put("real", "shared");
    Files.createSymbolicLink(folder.resolve("in"), Path.of("real"));
    Files.createSymbolicLink(folder.resolve("file"), outside.resolve("private"));
    Files.createSymbolicLink(folder.resolve("up"), outside);
    Files.createSymbolicLink(folder.resolve("dangling"), outside.resolve("new"));
    assertEquals(List.of("in", "real"), names("C:\\"));
    assertEquals("shared", read("C:\\IN"));
    for (Runnable attempt :
        List.<Runnable>of(
            () -> write("C:\\file", "theirs"),
            () -> write("C:\\dangling", "theirs"),
            () -> host.makeFolder("C:\\up"))) {
      if (readOnly) {
        attempt.run();
      } else {
        assertThrows(DosException.class, attempt::run);
      }
    }
    assertThrows(DosException.class, () -> read("C:\\up\\private"));
    assertEquals("mine", Files.readString(outside.resolve("private")));
    assertFalse(Files.exists(outside.resolve("new")));
  }

  @Test
  void aDriveMayShowNoSubfolders() throws IOException {
    put("top.txt", "");
    put("sub/inner.txt", "");
    mount(Drive.direct(folder).withoutSubfolders());
    assertEquals(List.of("top.txt"), names("C:\\"));
    assertThrows(DosException.class, () -> host.find("C:\\sub\\inner.txt"));
    assertThrows(DosException.class, () -> host.makeFolder("C:\\NEW"));
    assertFalse(Files.exists(folder.resolve("NEW")));
  }

  @Test
  void anOverlayKeepsChangesAndLeavesItsBaseAlone() throws IOException {
    put("keep.txt", "base");
    put("gone.txt", "");
    put("old/inner.txt", "inner");
    Drive drive = Drive.overlay(folder, outside.resolve("changes"));
    mount(drive);
    host.write("C:\\keep.txt", 4, Names.encode("ball"));
    host.delete("C:\\gone.txt");
    host.rename("C:\\old", "C:\\new");
    host.makeFolder("C:\\old");

    mount(drive);
    assertEquals(List.of("keep.txt", "new", "old"), names("C:\\"));
    assertEquals(List.of(), names("C:\\old"));
    assertEquals("baseball", read("C:\\keep.txt"));
    assertEquals("inner", read("C:\\new\\inner.txt"));
    mount(Drive.direct(folder));
    assertEquals(List.of("gone.txt", "keep.txt", "old"), names("C:\\"));
    assertEquals("base", read("C:\\keep.txt"));
  }

  @Test
  void aReadOnlyDriveDropsWrites() throws IOException {
    mount(Drive.direct(folder).readOnly());
    write("C:\\SAVE.DAT", "x");
    assertEquals("x", read("C:\\save.dat"));
    mount(Drive.direct(folder).readOnly());
    assertEquals(List.of(), names("C:\\"));
  }

  @Test
  void writingStopsAtTheQuota() {
    String path = host.create("C:\\BIG").path();
    assertEquals(4, host.write(path, Quota.MAX_BYTES - 4, new byte[10]));
    assertEquals(0, host.freeSpace(path));
    assertThrows(DosException.class, () -> host.resize(path, Quota.MAX_BYTES + 1));
    host.delete(path);
    assertEquals(10, host.write(host.create("C:\\SMALL").path(), 0, new byte[10]));
  }

  @Test
  void bufferedAccessGivesWhatAnArrayWould() throws IOException {
    var random = new Random(13);
    var model = new byte[40_000];
    String path = host.create("C:\\DATA").path();
    host.resize(path, model.length);
    int position = 0;
    for (int step = 0; step < 5000; step++) {
      int length = random.nextInt(random.nextInt(10) == 0 ? 9000 : 300);
      if (random.nextInt(8) == 0 || position + length > model.length) {
        position = random.nextInt(model.length - length);
      }
      if (random.nextInt(3) == 0) {
        assertArrayEquals(
            Arrays.copyOfRange(model, position, position + length),
            host.read(path, position, length));
      } else {
        var data = new byte[length];
        random.nextBytes(data);
        System.arraycopy(data, 0, model, position, length);
        assertEquals(length, host.write(path, position, data));
      }
      position += length;
    }
    host.flush();
    assertArrayEquals(model, Files.readAllBytes(folder.resolve("DATA")));
    host.open(path, false);
    for (int step = 0; step < 100; step++) {
      int from = random.nextInt(model.length);
      assertArrayEquals(
          Arrays.copyOfRange(model, from, Math.min(from + 5000, model.length)),
          host.read(path, from, 5000));
    }
  }

  private void mount(Drive drive) throws IOException {
    if (host != null) {
      host.close();
    }
    host = new LocalHost(Map.of('C', drive), null, ZoneOffset.UTC);
  }

  private void put(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private void write(String name, String text) {
    String path = host.create(name).path();
    host.write(path, 0, Names.encode(text));
    host.close(path);
  }

  private String read(String path) {
    return Names.decode(host.read(path, 0, 100));
  }

  private List<String> names(String path) {
    return host.list(path, "*", true).stream().map(DirectoryEntry::name).toList();
  }
}
