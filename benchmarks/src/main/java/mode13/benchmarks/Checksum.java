package mode13.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Sums up what a run left in its folder, so that emulators can be checked against each other. */
@FunctionalInterface
interface Checksum {
  /** Empty if the run left no result. */
  Optional<String> of(Path folder) throws IOException;

  /** The CRC of the names and contents of all files. */
  static Checksum ofAllFiles() {
    return folder -> {
      CRC32 crc = new CRC32();
      for (var file : files(folder).entrySet()) {
        crc.update(file.getKey().getBytes(ISO_8859_1));
        crc.update(Files.readAllBytes(file.getValue()));
      }
      return Optional.of(hex(crc));
    };
  }

  /** The CRC of one file, which must not be empty. */
  static Checksum ofFile(String name) {
    return folder ->
        read(folder, name)
            .map(
                bytes -> {
                  CRC32 crc = new CRC32();
                  crc.update(bytes);
                  return hex(crc);
                });
  }

  /** The first text in a file that matches. */
  static Checksum ofMatch(String name, Pattern pattern) {
    return folder ->
        read(folder, name)
            .flatMap(bytes -> pattern.matcher(new String(bytes, ISO_8859_1)).results().findFirst())
            .map(MatchResult::group);
  }

  private static Optional<byte[]> read(Path folder, String name) throws IOException {
    Path file = files(folder).get(dosName(name));
    return file == null || Files.size(file) == 0
        ? Optional.empty()
        : Optional.of(Files.readAllBytes(file));
  }

  /** By DOS name, since emulators differ in the letter case of the files that they create. */
  private static SortedMap<String, Path> files(Path folder) throws IOException {
    SortedMap<String, Path> files = new TreeMap<>();
    try (Stream<Path> tree = Files.walk(folder)) {
      tree.filter(Files::isRegularFile)
          .forEach(file -> files.put(dosName(folder.relativize(file).toString()), file));
    }
    return files;
  }

  private static String dosName(String path) {
    return path.replace('/', '\\').toUpperCase(Locale.ROOT);
  }

  private static String hex(CRC32 crc) {
    return HexFormat.of().withUpperCase().toHexDigits((int) crc.getValue());
  }
}
