package mode13.app.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.TreeMap;
import mode13.app.debug.SavedRuns;
import mode13.app.io.DataFolder;
import mode13.app.io.FileKind;
import mode13.app.io.HostFiles;
import mode13.app.io.OutputGuard;
import mode13.app.io.Scratch;
import mode13.app.io.Times;
import mode13.app.io.UserError;
import mode13.app.io.UserFolders;
import mode13.app.program.DosboxBundles;
import mode13.app.program.DosboxStart;
import mode13.app.program.Program;
import mode13.app.program.ProgramFinder;
import mode13.app.run.DesktopOptions;
import mode13.app.run.Report;
import mode13.app.run.RunPlan;
import mode13.app.script.Script;
import mode13.app.script.ScriptFiles;
import mode13.devices.Clock;
import mode13.dos.MachineConfig;
import mode13.dos.dpmi.DpmiOffer;
import mode13.dos.host.Drive;
import mode13.dos.host.Stamp;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options and arguments that say what to run, and on what machine. */
final class RunOptions {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "PROGRAM",
      description =
          "A .COM, .EXE or .BAT file, a DJGPP COFF, an .asm source, an archive, a folder with a"
              + " dosbox.conf, a bundled game, or a disk image, boot sector or Multiboot kernel to"
              + " boot. Without one, the DOS prompt.")
  @Nullable String program;

  @Parameters(index = "1..*", paramLabel = "ARGS", description = "The program's arguments.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "The folder that is C:\\. Default: the program's folder.")
  @Nullable Path dir;

  @Option(
      names = "--mount",
      paramLabel = "D=DIR|IMAGE",
      description = "Another drive: a folder or a FAT disk image.")
  List<String> mounts = new ArrayList<>();

  @Option(names = "--read-only", description = "Drop the guest's writes when it ends.")
  boolean readOnly;

  @Option(
      names = "--program",
      paramLabel = "NAME",
      description = "Which program in an archive or an image.")
  @Nullable String choice;

  @Option(names = "--env", paramLabel = "NAME=VALUE", description = "A DOS environment variable.")
  Map<String, String> variables = new LinkedHashMap<>();

  @Mixin BuildOptions build = new BuildOptions();

  @Mixin BootArguments boot = new BootArguments();

  @Option(names = "--headless", description = "No window, no live sound, no pacing.")
  boolean headless;

  @Option(names = "--window", description = "Open a window even for a text program.")
  boolean window;

  @Option(names = "--joystick", description = "Plug in a joystick: the window's arrows, X and C.")
  boolean joystick;

  @Option(
      names = "--speed",
      paramLabel = "auto|MIPS",
      description = "Millions of instructions a virtual second. Default: auto.")
  @Nullable String speed;

  @Option(names = "--memory", paramLabel = "MB", description = "Default: 64.")
  @Nullable Integer memory;

  @Option(
      names = "--dpmi",
      paramLabel = "auto|on|off",
      description = "Whether programs find the built-in DPMI host. Default: auto.")
  String dpmi = "auto";

  @Mixin EngineOption engine = new EngineOption();

  @Option(names = "--script", paramLabel = "FILE", description = "Timed input and expectations.")
  @Nullable Path script;

  @Option(
      names = "--date",
      paramLabel = "DATETIME",
      description =
          "Where the calendar starts, as 1999-12-31T23:59. Default: now, or 2000-01-01T12:00 under"
              + " --script.")
  @Nullable String date;

  @Option(
      names = "--stop-after",
      paramLabel = "TIME",
      description = "Stop at a virtual time, as 500ms, 5s or 2m.")
  @Nullable String stopAfter;

  @Option(names = "--screenshot", paramLabel = "FILE.png", description = "Save the last screen.")
  @Nullable Path screenshot;

  @Option(names = "--audio", paramLabel = "FILE.wav", description = "Save all sound.")
  @Nullable Path audio;

  @Option(names = "--video", paramLabel = "FILE.gif", description = "Film the screen.")
  @Nullable Path video;

  @Option(names = "--soundfont", paramLabel = "FILE", description = "An SF2 or DLS bank for MIDI.")
  @Nullable Path soundfont;

  @Option(names = "--report", paramLabel = "FILE.json", description = "Save how the run ended.")
  @Nullable Path reportFile;

  @Option(
      names = "--check",
      description =
          "Explain mistakes on stderr. Default for .asm, for a kernel and in the debugger.")
  boolean check;

  @Option(names = "--no-check", description = "Do not explain mistakes.")
  boolean noCheck;

  @Option(names = "--trace", description = "List the calls of DOS, the BIOS and DPMI on stderr.")
  boolean trace;

  @Option(
      names = "--record",
      paramLabel = "FILE",
      description = "Save the run, so that it can be repeated.")
  @Nullable Path record;

  @Option(names = "--replay", paramLabel = "FILE", description = "Repeat a recorded run exactly.")
  @Nullable Path replay;

  @Option(names = "--load", paramLabel = "FILE", description = "Start from a snapshot.")
  @Nullable Path load;

  private final OutputGuard guard = OutputGuard.ofProcess();
  private Path here = Path.of("");
  private boolean concluded;

  /** Has the names that are given as text, and not as paths, start in another current folder. */
  void moveTo(Path folder) {
    here = folder;
    boolean inDir = program != null && dir != null && ProgramFinder.findFile(dir, program) != null;
    Path file = program == null || inDir ? null : ProgramFinder.findFile(folder, program);
    program = file == null ? program : file.toString();
    build.links.replaceAll(
        name -> Objects.requireNonNullElse(HostFiles.findFile(folder, name), name).toString());
  }

  /** Checks the options first, so that a mistake costs no assembling or unpacking. */
  RunPlan plan(Scratch scratch, boolean debugging) {
    if (boot.writesImages && (readOnly || replay != null)) {
      throw UserError.usage("--write-images: --read-only and --replay change no file");
    }
    if (window && headless) {
      throw UserError.usage("--window: --headless opens none");
    }
    declareFiles();
    MachineConfig config = config();
    long limit = limit();
    var saves = DataFolder.ofUser(!readOnly && replay == null);
    Map<Character, Drive> drives = mountedDrives(saves);
    Script steps = script == null ? Script.NONE : Script.read(script, Script.Directives.NONE);
    ScriptFiles scriptFiles = scriptFiles();
    scriptFiles.declare(steps);
    if (dir != null) {
      checkFolder("--dir", dir);
    }

    var assembler = build.toolchain(program == null ? List.of() : linkFolders(program));
    var finder = new ProgramFinder(dir, choice, assembler, saves, scratch, boot.options());
    Program found =
        program == null
            ? finder.prompt()
            : new DosboxBundles(finder, !arguments.isEmpty(), speed == null).find(program);
    if (found.boot() != null && !(mounts.isEmpty() && variables.isEmpty())) {
      throw UserError.usage("--mount and --env are for DOS, and " + program + " boots without it");
    }
    found.declareInputs(guard, arguments);
    found.drives().forEach((letter, drive) -> mount(drives, letter, drive));
    DosboxStart dosbox = found.dosbox();
    if (dosbox != null) {
      drives.putAll(dosbox.imageDrives(drives.keySet()));
      config = memory == null ? config.withMemoryMb(dosbox.memoryMb(config.memoryMb())) : config;
    }
    boolean hasImage = drives.values().stream().anyMatch(drive -> drive.image() != null);
    if (boot.writesImages && found.boot() == null && !hasImage) {
      throw UserError.usage("--write-images is for disk images, and this run has none");
    }
    if (readOnly) {
      drives.replaceAll((_, drive) -> drive.readOnly());
    }
    return new RunPlan(
        found,
        arguments,
        config,
        drives,
        variables,
        steps,
        scriptFiles,
        limit,
        headless,
        screenshot,
        audio,
        soundfont,
        !noCheck
            && (check
                || debugging
                || found.assembly() != null
                || found.boot() != null && found.boot().isKernel()),
        trace,
        new DesktopOptions(window, joystick, speed != null, video));
  }

  SavedRuns.FileOptions savedRuns() {
    if (replay != null && load != null) {
      throw UserError.usage("--load: a replay starts where its recording did");
    }
    return new SavedRuns.FileOptions(record, replay, load);
  }

  /** Saves the report if it is wanted, and returns the exit code. */
  synchronized int conclude(Report report) {
    if (reportFile != null && !concluded) {
      concluded = true;
      guard.claim("--report", reportFile, FileKind.REPORT);
      report.write(reportFile);
    }
    return report.ending().exitCode();
  }

  String programName() {
    return program == null ? "COMMAND" : program;
  }

  /** Where a file to link may be, besides the current folder: C:, and beside the source. */
  private List<Path> linkFolders(String source) {
    if (build.links.isEmpty()) {
      return List.of();
    }
    Path home = dir == null ? Path.of("") : dir;
    return List.of(home, HostFiles.folderOf(BuildOptions.find(List.of(home, Path.of("")), source)));
  }

  private void declareFiles() {
    guard.protect("the script", script);
    guard.protect("the sound font", soundfont);
    guard.protect("the snapshot to load", load);
    guard.protect("the recording to replay", replay);
    guard.claim("--report", reportFile, FileKind.REPORT);
    guard.claim("--screenshot", screenshot, FileKind.PNG);
    guard.claim("--audio", audio, FileKind.WAV);
    guard.claim("--video", video, FileKind.GIF);
    guard.claim("--record", record, FileKind.RECORDING);
  }

  private static void checkFolder(String option, Path folder) {
    if (!Files.isDirectory(folder)) {
      throw UserError.usage(option + ": " + folder + " is not a folder");
    }
  }

  private MachineConfig config() {
    try {
      return new MachineConfig(
          Objects.requireNonNullElse(memory, MachineConfig.DEFAULT.memoryMb()),
          engine.engine(),
          MachineConfig.parseMips(Objects.requireNonNullElse(speed, "auto")),
          start(),
          DpmiOffer.parse(dpmi));
    } catch (IllegalArgumentException e) {
      throw UserError.usage(String.valueOf(e.getMessage()));
    }
  }

  private LocalDateTime start() {
    if (date == null) {
      return script == null
          ? Stamp.localTime(System.currentTimeMillis(), TimeZone.getDefault())
          : MachineConfig.DEFAULT.date();
    }
    String iso = date.strip().replace(' ', 'T');
    try {
      return iso.contains("T") ? LocalDateTime.parse(iso) : LocalDate.parse(iso).atStartOfDay();
    } catch (DateTimeParseException _) {
      throw UserError.usage("--date: '" + date + "' is not a date such as 1999-12-31T23:59:00");
    }
  }

  private long limit() {
    try {
      return stopAfter == null ? Clock.NEVER : Times.parse(stopAfter);
    } catch (IllegalArgumentException e) {
      throw UserError.usage("--stop-after: " + e.getMessage());
    }
  }

  private Map<Character, Drive> mountedDrives(DataFolder saves) {
    Map<Character, Drive> drives = new TreeMap<>();
    for (String mount : mounts) {
      if (!mount.matches("(?is)[ABD-Y]:?=.+")) {
        throw UserError.usage(
            "--mount: '"
                + mount
                + "' is not like D=DIR or A=FILE.img (C: is set by --dir, and Z: is DOS's own)");
      }
      // A shell leaves a tilde alone in the middle of a word.
      String name = mount.substring(mount.indexOf('=') + 1);
      Path path =
          name.startsWith("~/")
              ? UserFolders.home().resolve(name.substring(2))
              : here.resolve(name);
      mount(drives, Character.toUpperCase(mount.charAt(0)), driveOf(path, saves));
    }
    return drives;
  }

  private Drive driveOf(Path path, DataFolder saves) {
    if (Files.isRegularFile(path)) {
      guard.protect("a mounted image", path);
      return Drive.image(saves.useOf(path, boot.writesImages));
    }
    if (!Files.isDirectory(path)) {
      throw UserError.usage("--mount: " + path + " is not a folder or a disk image");
    }
    return Drive.direct(path);
  }

  private static void mount(Map<Character, Drive> drives, char letter, Drive drive) {
    if (drives.put(letter, drive) != null) {
      throw UserError.usage("--mount: " + letter + ": is mounted twice");
    }
  }

  private ScriptFiles scriptFiles() {
    return new ScriptFiles(
        List.of(here, script == null ? here : HostFiles.folderOf(script)), here, guard);
  }
}
