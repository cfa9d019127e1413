package mode13.app.program;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import mode13.app.io.HostFiles;
import mode13.app.io.UserError;
import mode13.dos.host.Drive;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Finds the program in an archive, whose contents become drive C:. */
record ArchivedProgram(Path archive) {
  private static final int MOST_CHOICES_SHOWN = 40;

  /** DOS extenders and drivers, which come with a program but are not it. */
  private static final Set<String> RUNTIMES =
      Set.of("cwsdpmi", "dos4gw", "dos32a", "pmodew", "go32", "rtm", "32rtm", "midpak", "soundrv");

  Program unpack(@Nullable String choice, Path folder, Path saves) throws IOException {
    List<Path> programs =
        Unpacker.unpack(archive, folder).stream()
            .filter(file -> HostFiles.hasEnding(file, ".com", ".exe", ".bat"))
            .distinct()
            .sorted()
            .toList();
    Path program = choice == null ? onlyOne(programs, folder) : chosen(choice, programs, folder);
    Drive drive = Drive.overlay(folder, saves.resolve("archives").resolve(fingerprint()));
    return Program.of(HostFiles.name(program), drive, program).inItsOwnFolder();
  }

  private Path onlyOne(List<Path> programs, Path folder) {
    if (programs.isEmpty()) {
      throw UserError.cannotRun(archive + " holds no .COM, .EXE or .BAT program");
    }
    List<Path> candidates =
        programs.stream()
            .filter(file -> !RUNTIMES.contains(HostFiles.stem(file).toLowerCase(Locale.ROOT)))
            .toList();
    if (candidates.size() == 1) {
      return candidates.getFirst();
    }
    throw choose("holds several programs", candidates.isEmpty() ? programs : candidates, folder);
  }

  private Path chosen(String choice, List<Path> programs, Path folder) {
    Path byPath = ProgramFinder.findFile(folder, choice);
    if (byPath != null && byPath.normalize().startsWith(folder)) {
      return byPath;
    }
    List<Path> byName =
        programs.stream()
            .filter(
                file ->
                    HostFiles.name(file).equalsIgnoreCase(choice)
                        || HostFiles.stem(file).equalsIgnoreCase(choice))
            .toList();
    return switch (byName.size()) {
      case 0 -> throw choose("holds no " + choice, programs, folder);
      case 1 -> byName.getFirst();
      default -> throw choose("holds several programs named " + choice, byName, folder);
    };
  }

  private UserError choose(String problem, List<Path> programs, Path folder) {
    var message = new StringBuilder();
    message.append(archive + " " + problem + ". Put --program NAME before it, with one of:");
    programs.stream()
        .limit(MOST_CHOICES_SHOWN)
        .forEach(file -> message.append("\n  ").append(folder.relativize(file)));
    if (programs.size() > MOST_CHOICES_SHOWN) {
      message.append("\n  and " + (programs.size() - MOST_CHOICES_SHOWN) + " more");
    }
    return UserError.cannotRun(message.toString());
  }

  /** By content, so that an archive keeps its saves when it is moved or renamed. */
  private String fingerprint() throws IOException {
    try (InputStream in = Files.newInputStream(archive)) {
      return DigestUtils.sha256Hex(in).substring(0, 16);
    }
  }
}
