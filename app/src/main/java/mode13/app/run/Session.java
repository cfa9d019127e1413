package mode13.app.run;

import mode13.app.io.ExitCode;
import mode13.app.io.Times;
import mode13.app.io.UserError;
import mode13.app.script.ScriptRunner;
import mode13.debugger.inspect.Hex;
import mode13.devices.Clock;
import mode13.dos.Machine;
import mode13.dos.Outcome;
import org.jspecify.annotations.Nullable;

/** The run loop: advances a started machine, plays its script, and decides how the run ends. */
public final class Session {
  /** Who moves the machine, and who knows its program. The defaults need nobody. */
  public interface Driver {
    Driver PLAIN = new Driver() {};

    default void runUntil(Machine machine, long time) {
      machine.runUntil(time);
    }

    /** As in "the program was ...". */
    default String where(Machine machine) {
      return machine.isWaitingForKey() ? "waiting for a key" : "at " + Hex.here(machine.pc().cpu);
    }

    /** Why the program cannot go on, given the machine's reason. */
    default String explain(String reason) {
      return reason;
    }
  }

  /** Short enough that input and pictures are prompt. */
  private static final long SLICE = 5 * Clock.MILLISECOND;

  /** An interrupt handler may yet supply a key, or end the program. */
  private static final long KEY_GRACE = 2 * Clock.SECOND;

  private final Machine machine;
  private final ScriptRunner script;
  private final Surroundings surroundings;
  private final long stopAfter;
  private final boolean waitsForKeys;
  private Driver driver = Driver.PLAIN;
  private long lastActive;
  private volatile @Nullable Ending stopped;

  /**
   * Makes a loop that stops at a virtual time, or at {@link Clock#NEVER}.
   *
   * @param waitsForKeys whether to run on while the guest waits for a key that cannot come
   */
  public Session(
      Machine machine,
      ScriptRunner script,
      Surroundings surroundings,
      long stopAfter,
      boolean waitsForKeys) {
    this.machine = machine;
    this.script = script;
    this.surroundings = surroundings;
    this.stopAfter = stopAfter;
    this.waitsForKeys = waitsForKeys;
  }

  public void setDriver(Driver driver) {
    this.driver = driver;
  }

  public Ending run() {
    Ending ending;
    do {
      ending = step();
    } while (ending == null);
    return ending;
  }

  /** Runs one slice, or less if the machine is paused. Returns null unless the run is over. */
  public @Nullable Ending step() {
    try {
      Ending ending = judge();
      if (ending == null) {
        long end = Math.min(machine.now() + SLICE, surroundings.nextAttention());
        driver.runUntil(machine, Math.min(end, Math.min(script.due(), stopAfter)));
        machine.pc().sound.flush();
        surroundings.attend(machine, this::stop);
      }
      return ending;
    } catch (UserError e) {
      return Ending.error(e.text());
    }
  }

  /** Ends the run after this slice. Any thread may call it, and the first call counts. */
  public synchronized void stop(Ending ending) {
    if (stopped == null) {
      stopped = ending;
    }
  }

  private @Nullable Ending judge() {
    Ending requested = stopped;
    if (requested != null) {
      return requested;
    }
    Outcome outcome = machine.outcome();
    if (outcome != null) {
      script.finish();
      return ended(outcome);
    }
    script.advance();
    return switch (script.state()) {
      case QUIT -> Ending.QUIT;
      case FAILED -> Ending.EXPECTATION_FAILED;
      case RUNNING, FINISHED -> machine.now() >= stopAfter ? timeIsUp() : stalled();
    };
  }

  private Ending ended(Outcome outcome) {
    if (outcome instanceof Outcome.Failed(String reason)) {
      return Ending.error(driver.explain(reason));
    }
    if (script.state() == ScriptRunner.State.FAILED) {
      return Ending.EXPECTATION_FAILED;
    }
    int code = ((Outcome.Exited) outcome).code();
    return new Ending(Ending.Reason.EXIT, script.acceptsExit() ? ExitCode.OK : code, null);
  }

  private Ending timeIsUp() {
    String where = driver.where(machine);
    String message = "stopped after " + Times.format(stopAfter) + "; the program was " + where;
    return new Ending(Ending.Reason.TIME_LIMIT, ExitCode.TIME_LIMIT, message);
  }

  private @Nullable Ending stalled() {
    boolean mayGoOn = waitsForKeys || surroundings.hasKeyboard() || script.due() != Clock.NEVER;
    if (mayGoOn || !machine.isWaitingForKey() || machine.now() < lastActive) {
      lastActive = machine.now();
    }
    return machine.now() - lastActive < KEY_GRACE
        ? null
        : Ending.error(
            "the program waits for a key, and none can come. Pipe its input, or give keys in a"
                + " script.");
  }
}
