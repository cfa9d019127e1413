package mode13.app.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import mode13.app.io.HostFiles;
import mode13.app.io.Scratch;
import mode13.app.io.UserError;
import mode13.debugger.link.LinkException;
import mode13.debugger.link.Linker;
import org.jspecify.annotations.Nullable;

/**
 * Runs NASM, within limits on time, memory and output. A source with segments is linked to an EXE.
 *
 * @param includeFolders searched after the source's own folder
 * @param defines each as NAME or NAME=VALUE
 * @param confinement for a source that is being graded, the folder outside which, include folders
 *     apart, it may read nothing
 */
public record Assembler(
    List<Path> includeFolders, List<String> defines, @Nullable Path confinement) {
  private static final int TIME_LIMIT_SECONDS = 60;
  private static final int GRADED_TIME_LIMIT_SECONDS = 10;
  private static final int MOST_MESSAGE_BYTES = 16 << 10;

  /** 1 GiB of memory and files of 128 MiB. The shell gives 127 if NASM is missing. */
  private static final List<String> UNIX_LIMITS =
      List.of("/bin/sh", "-c", "ulimit -v 1048576 2>&-; ulimit -f 262144; exec \"$@\"", "sh");

  private static final int NOT_FOUND = 127;

  public Assembly assemble(Path source, Scratch scratch) throws IOException {
    List<Path> searched = new ArrayList<>(List.of(HostFiles.folderOf(source)));
    includeFolders.forEach(folder -> searched.add(folder.toAbsolutePath()));
    var staged = new StagedSource(source, scratch.newFolder(), searched, allowedFolders());

    Path out = scratch.newFolder();
    boolean isExe = staged.hasSegments();
    Path program = out.resolve(HostFiles.stem(source) + (isExe ? ".exe" : ".com"));
    Path listing = out.resolve("listing");
    Path map = out.resolve("map");
    String format = isExe ? "-fobj" : "-fbin";
    String labels = isExe ? "-g" : "-P" + prelude(map, staged);

    Path log = out.resolve("log");
    if (confinement != null) {
      // Macros can build a file's name, which then shows only in the preprocessor's output.
      run(command(source, searched, format, "-E"), staged.workingFolder(), log, source);
      staged.checkFilesNamedIn(log);
    }
    List<String> command =
        command(source, searched, format, labels, "-o" + program, "-l" + listing);
    int status = run(command, staged.workingFolder(), log, source);
    if (confinement != null) {
      staged.checkFilesNamedIn(log);
    }
    String messages = readMessages(log);
    if (status != 0) {
      throw failure(source, messages);
    }
    if (isExe) {
      link(source, program, map);
    }
    return new Assembly(source, program, listing, map, messages);
  }

  /** Only the first map directive counts, so this one also keeps the source from naming a file. */
  private static Path prelude(Path map, StagedSource staged) throws IOException {
    return Files.writeString(
        map.resolveSibling("prelude"),
        "[map all " + staged.workingFolder().relativize(map) + "]\n");
  }

  private static UserError failure(Path source, String messages) throws IOException {
    String foreign = ForeignSyntax.explain(source, messages);
    String why = messages.isEmpty() ? ": it needs too much memory or space" : ":\n" + messages;
    return UserError.cannotRun(
        foreign != null ? foreign : "NASM could not assemble " + source + why);
  }

  /** Replaces the object file by the program. */
  private static void link(Path source, Path program, Path map) throws IOException {
    try {
      var linker = new Linker(Files.readAllBytes(program));
      Files.write(program, linker.exe());
      Files.writeString(map, linker.map());
    } catch (LinkException e) {
      throw UserError.cannotRun("cannot link " + source + ": " + e.getMessage());
    }
  }

  private List<String> command(Path source, List<Path> searched, String... options) {
    List<String> command = new ArrayList<>(File.separatorChar == '/' ? UNIX_LIMITS : List.of());
    command.add("nasm");
    command.addAll(List.of(options));
    searched.forEach(folder -> command.add("-I" + folder + File.separator));
    defines.forEach(define -> command.add("-D" + define));
    String name = HostFiles.name(source);
    // NASM would take these for an option and for a file of options.
    command.add(name.startsWith("-") || name.startsWith("@") ? "./" + name : name);
    return command;
  }

  private @Nullable List<Path> allowedFolders() {
    if (confinement == null) {
      return null;
    }
    List<Path> allowed = new ArrayList<>(includeFolders);
    allowed.add(confinement);
    return allowed;
  }

  private int run(List<String> command, Path folder, Path log, Path source) throws IOException {
    int limit = confinement == null ? TIME_LIMIT_SECONDS : GRADED_TIME_LIMIT_SECONDS;
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    // A source can read the environment, and NASMENV would add options.
    builder.environment().keySet().removeIf(name -> !name.equalsIgnoreCase("PATH"));
    Process nasm;
    try {
      nasm = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    } catch (IOException _) {
      throw nasmIsMissing(source);
    }
    try {
      nasm.getOutputStream().close();
      if (!nasm.waitFor(limit, TimeUnit.SECONDS)) {
        throw UserError.cannotRun("NASM was still busy with " + source + " after " + limit + " s");
      }
    } catch (InterruptedException e) {
      throw new IOException("interrupted", e);
    } finally {
      nasm.destroyForcibly();
    }
    if (nasm.exitValue() == NOT_FOUND) {
      throw nasmIsMissing(source);
    }
    return nasm.exitValue();
  }

  private static UserError nasmIsMissing(Path source) {
    return UserError.cannotRun(
        "cannot assemble "
            + source
            + ": NASM is not on the PATH. Install your system's nasm package (https://nasm.us).");
  }

  private static String readMessages(Path log) throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      return new String(in.readNBytes(MOST_MESSAGE_BYTES), UTF_8)
          .replaceAll("(?m)^.*map file already specified.*\\R", "")
          .strip();
    }
  }
}
