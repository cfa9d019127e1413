package mode13.app.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import mode13.app.audio.AudioOutput;
import mode13.app.io.FileKind;
import mode13.app.io.UserError;
import mode13.app.program.BootImages;
import mode13.app.program.BootMedia;
import mode13.app.program.Program;
import mode13.app.script.Picture;
import mode13.app.script.ScriptRunner;
import mode13.app.script.Transcript;
import mode13.debugger.Probes;
import mode13.debugger.session.Instrumentation;
import mode13.dos.Machine;
import mode13.dos.Outcome;
import mode13.dos.host.LocalHost;
import mode13.dos.host.StandardStreams;
import mode13.toolchain.build.BuiltProgram;
import org.jspecify.annotations.Nullable;

/**
 * A machine wired as a plan says, with its drives, sound, script, checks and run loop. Every run is
 * made of one. It reaches the user only through its environment, so many can run at once.
 */
public final class Harness implements AutoCloseable {
  private final RunPlan plan;
  private final RunEnvironment environment;
  private final Transcript transcript = new Transcript();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> mistakes = new ArrayList<>();
  private final @Nullable BootMedia boot;
  private final BootImages images;
  private final Machine machine;
  private final AudioOutput audio;
  private final Probes probes;
  private final Instrumentation instrumentation;
  private final ScriptRunner script;
  private final RunLoop loop;
  private long startTime;

  public Harness(RunPlan plan, RunEnvironment environment) {
    this.plan = plan;
    this.environment = environment;
    boot = plan.program().boot();
    try {
      var host =
          new LocalHost(plan.drives(), new GuestStreams(), TimeZone.getDefault(), this::warnOnce);
      images = new BootImages(boot, host, environment::say);
      machine = new Machine(plan.config(), host, environment::tap);
      audio =
          AudioOutput.open(machine.pc().sound, plan.audio(), !plan.headless(), plan.soundfont());
    } catch (IOException e) {
      throw UserError.cannotRun(UserError.reason(e));
    }
    probes = new Probes(machine);
    instrumentation =
        ProgramInstrumenter.attach(
            machine,
            probes,
            plan.program(),
            plan.check(),
            plan.trace(),
            this::noteMistake,
            environment::say);
    script =
        new ScriptRunner(plan.script(), machine, instrumentation, transcript, plan.scriptFiles());
    if (plan.script().listens()) {
      audio.listen(script.soundDetector());
    }
    loop = new RunLoop(machine, script, instrumentation, environment, plan.stopAfter());
  }

  public Machine machine() {
    return machine;
  }

  public BootImages images() {
    return images;
  }

  public RunLoop loop() {
    return loop;
  }

  public Probes probes() {
    return probes;
  }

  public Instrumentation instrumentation() {
    return instrumentation;
  }

  public AudioOutput audio() {
    return audio;
  }

  /** The guest's output, if there is a script. */
  public Transcript transcript() {
    return transcript;
  }

  /** Where the program is, as in "the program was ...". Null unless it is under way. */
  public @Nullable String where() {
    return machine.hasEnded() || script.hasReturned() || machine.now() == startTime
        ? null
        : instrumentation.where();
  }

  /** The warnings that the checks gave. */
  public List<String> mistakes() {
    return List.copyOf(mistakes);
  }

  /** Loads the program. */
  public void start() {
    BuiltProgram assembly = plan.program().assembly();
    if (assembly != null) {
      assembly.warnings().forEach(this::warn);
    }
    if (boot != null) {
      boot.warnings().forEach(this::warn);
      machine.pc().bootDevices.disks.onWarning(this::warnOnce);
      images.attach(machine.pc().bootDevices.disks);
      machine.onFlush(images::save);
    }
    if (plan.program().image() instanceof Program.MountedImage(var _, var _, String note)
        && note != null) {
      environment.say(note);
    }
    plan.variables().forEach(machine.dos()::setVariable);
    plan.program().start(machine, plan.arguments());
    environment.started();
    startTime = machine.now();
    // Sound starts here whether or not a snapshot was loaded, so that a replay has the same
    // samples.
    audio.setSilent(false);
  }

  /** Tells the user now, and the report later. */
  public void warn(String warning) {
    warnings.add(warning);
    environment.say(warning);
  }

  /** Takes the last screenshot, and sums up. Another thread may, if the machine's own is stuck. */
  public synchronized Report finish(Ending ending) {
    takeScreenshot();
    return report(ending);
  }

  @Override
  public void close() {
    try (machine;
        images) {
      audio.close();
    } catch (IOException e) {
      throw UserError.cannotRun(UserError.reason(e));
    }
  }

  Report report(Ending ending) {
    Integer code = machine.outcome() instanceof Outcome.Exited(int exit) ? exit : null;
    return new Report(
        plan.program().name(),
        ending,
        code,
        machine.now(),
        script.verdicts(),
        List.copyOf(warnings));
  }

  /** Whether the script, or text that is being typed, will press more keys. */
  boolean hasKeysQueued() {
    return script.hasKeysLeft() || machine.isTyping();
  }

  private void takeScreenshot() {
    if (plan.screenshot() != null) {
      plan.guard().claim("--screenshot", plan.screenshot(), FileKind.PNG);
      Picture.of(machine.screen()).write(plan.screenshot());
    }
  }

  private void warnOnce(String warning) {
    if (!warnings.contains(warning)) {
      warn(warning);
    }
  }

  private void noteMistake(String explanation) {
    mistakes.add(explanation);
    warn(explanation);
  }

  private final class GuestStreams implements StandardStreams {
    @Override
    public Connection connection() {
      return new Connection(
          environment.isInputPiped(),
          environment.isOutputRedirected(),
          environment.hasKeyboard() || hasKeysQueued());
    }

    @Override
    public byte[] readInput(int limit, boolean wait) {
      return environment.readInput(limit, wait);
    }

    @Override
    public void writeOutput(byte[] data, boolean error) {
      if (plan.isScripted()) {
        transcript.append(data, machine.dos().isEchoing());
      }
      environment.writeOutput(data, error);
    }
  }
}
