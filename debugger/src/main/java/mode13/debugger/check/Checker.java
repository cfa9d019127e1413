package mode13.debugger.check;

import com.github.icedland.iced.x86.Instruction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import mode13.cpu.lift.Tracing;
import mode13.cpu.system.InterruptKind;
import mode13.debugger.Probes;
import mode13.debugger.check.origin.Propagation;
import mode13.debugger.check.origin.Provenance;
import mode13.debugger.check.origin.ServiceCall;
import mode13.debugger.check.origin.TrackedStep;
import mode13.debugger.inspect.CodeAddress;
import mode13.debugger.inspect.Debuggee;
import mode13.dos.kernel.ProcessListener;
import mode13.firmware.board.ServiceMonitor;
import org.jspecify.annotations.Nullable;

/** Watches a machine for the mistakes that assembly programmers make, and explains each once. */
public final class Checker {
  private final Debuggee debuggee;
  private final Probes probes;
  private final Consumer<Finding> warn;
  private final Findings findings;
  private final StartedProcesses processes;
  private final Provenance provenance;
  private final Variables variables;
  private final HookBudget budget;
  private final CheckContext context;
  private final List<Check> checks;
  private final List<InterruptCheck> interruptChecks = new ArrayList<>();
  private @Nullable CodeAddress lastCall;

  /** Make it before the program is started. */
  public Checker(Debuggee debuggee, Probes probes, Consumer<Finding> warn) {
    this.debuggee = debuggee;
    this.probes = probes;
    this.warn = warn;
    findings = new Findings(debuggee, warn);
    processes = new StartedProcesses(debuggee);
    provenance = new Provenance(debuggee, this::returned);
    variables = new Variables(debuggee);
    budget = new HookBudget(debuggee, probes);
    context = new CheckContext(debuggee, findings, new Hints(), provenance, variables, processes);
    var stack = new ShadowStack(debuggee);
    var values = new ValueCheck(context);
    var written = new WrittenNumbers(context);
    // A cause comes before the checks that would see its effects.
    checks =
        List.of(
            new PlatformCheck(debuggee, findings),
            new DataSegmentCheck(debuggee, findings),
            new RunawayCheck(debuggee, findings),
            new RoutineCheck(context),
            new OverflowCheck(context, stack, budget),
            new FrameCheck(context, stack),
            new StackCheck(context, stack),
            new FunctionCheck(context),
            new ArgumentCheck(context),
            new BufferCheck(context),
            new DivisionCheck(context),
            values.ofAddresses(),
            new ExtentCheck(context),
            values,
            new PointerCheck(context),
            new LoopCheck(context, budget),
            new FlagCheck(context, written),
            new SumCheck(context, written),
            new BranchCheck(context),
            new LineInputCheck(context),
            new FileCheck(context),
            new VideoCheck(context),
            new DigitCheck(context),
            new KeyCheck(context),
            new EndlessLoopCheck(context),
            new LostValueCheck(context),
            new ScratchCheck(context),
            new FallThroughCheck(context),
            new CoverageCheck(context),
            new RangeCheck(context, written),
            new NotationCheck(context, written),
            new PrintOrderCheck(context, written),
            new ScreenCheck(context),
            new HalfCheck(context),
            new StringCheck(context),
            new ChoiceCheck(context),
            new HandlerCheck(debuggee, findings, budget),
            new ExitCheck(debuggee, findings, processes),
            new FpuCheck(debuggee, findings),
            new DmaCheck(debuggee, findings),
            new FaultCheck(debuggee, findings));
    for (Check check : checks) {
      if (check instanceof InterruptCheck listener) {
        interruptChecks.add(listener);
      }
    }
    var events = new Events();
    probes.addTracing(events);
    probes.addMonitor(events);
    probes.addObserver(this::interrupting);
    probes.onReset(this::forget);
    debuggee.machine().dos().addListener(events);
  }

  /**
   * Reports why the program cannot go on, unless that follows from a mistake reported already.
   * Returns what to say of it.
   */
  public String crashed(Finding crash) {
    findings.blameSuspect();
    if (findings.isDerailed()) {
      return "the program crashed as a result, at " + debuggee.place(crash.address());
    }
    String cause = findings.causeOfFault();
    Finding explained = cause.isEmpty() ? crash : crash.withSentence(cause);
    warn.accept(explained);
    return explained.message();
  }

  /** What else may explain a wrong result, the likeliest first. Correct programs draw these too. */
  public List<Finding> hints() {
    return review().best(findings);
  }

  /** Whether a hint points at something, though no mistake has been reported. */
  public boolean hasDoubts() {
    return findings.isQuietSince(0) && review().suspectsAnything();
  }

  private Hints review() {
    CheckContext soFar = context.forReview();
    checks.forEach(check -> check.review(soFar));
    return soFar.hints();
  }

  private void returned(ServiceCall call) {
    checks.forEach(check -> check.returned(call));
  }

  private void interrupting(int vector, InterruptKind kind) {
    if (kind == InterruptKind.HARDWARE) {
      provenance.hardwareInterrupt();
      interruptChecks.forEach(check -> check.hardwareInterrupt(vector));
    } else if (kind == InterruptKind.EXCEPTION) {
      checks.forEach(Check::faulted);
    } else if (debuggee.isInSystem()) {
      interruptChecks.forEach(check -> check.calledByRom(vector));
    } else {
      CodeAddress site = debuggee.lastInt();
      lastCall = site;
      ServiceCall call = provenance.call(vector, site);
      if (call != null) {
        checks.forEach(check -> check.calling(call));
      }
      interruptChecks.forEach(check -> check.called(vector, site));
    }
  }

  private void forget() {
    findings.resume();
    budget.reset();
    provenance.forget();
    variables.forget();
    context.hints().clear();
    checks.forEach(Check::forget);
  }

  private @Nullable Runnable hookOfProgram(CodeAddress site, Instruction instruction) {
    Runnable all = null;
    for (Check check : checks) {
      all = both(all, check.hookAt(site, instruction));
    }
    TrackedStep step = findings.isDerailed() ? null : provenance.stepAt(site, instruction);
    if (step == null) {
      return all;
    }
    Runnable others = all;
    return () -> {
      Propagation next = provenance.enter(step);
      for (int i = 0; i < checks.size(); i++) {
        checks.get(i).step(next);
      }
      if (others != null) {
        others.run();
      }
      provenance.leave(next);
    };
  }

  private static @Nullable Runnable both(@Nullable Runnable first, @Nullable Runnable second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    return () -> {
      first.run();
      second.run();
    };
  }

  /** Code that was lifted after a program left its rails lacks some hooks. */
  private void resume() {
    if (findings.isDerailed()) {
      budget.reset();
    }
    findings.resume();
  }

  private final class Events implements Tracing, ServiceMonitor, ProcessListener {
    @Override
    public @Nullable Runnable hookAt(int linear, Instruction instruction) {
      CodeAddress site = debuggee.here().at(instruction.getIP32());
      Runnable all =
          debuggee.isSystem(linear)
              ? null
              : budget.meter(site, instruction, () -> hookOfProgram(site, instruction));
      for (Check check : checks) {
        all = both(all, check.lastingHookAt(site, instruction));
      }
      return all;
    }

    @Override
    public void serviceCalled(String name) {
      interruptChecks.forEach(check -> check.serviceCalled(name));
    }

    @Override
    public void unknownFunction(int vector) {
      checks.forEach(check -> check.unknownFunction(vector));
    }

    @Override
    public void started(int psp, String path, int loadSegment) {
      if (!probes.isRepeating()) {
        resume();
        provenance.start();
        DosProcess process = processes.add(psp);
        checks.forEach(check -> check.started(process));
      }
    }

    @Override
    public void ending(int psp, boolean staysResident) {
      DosProcess process = processes.current();
      CodeAddress exit = lastCall;
      if (process != null && exit != null && !probes.isRepeating()) {
        checks.forEach(check -> check.ending(process, exit, staysResident));
        // A program that has written over its PSP does not get back to its parent.
        if (process.hasWayBack(debuggee)) {
          resume();
        }
      }
    }
  }
}
