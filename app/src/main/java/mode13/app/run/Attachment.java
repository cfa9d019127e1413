package mode13.app.run;

import mode13.app.window.Window;
import mode13.dos.Machine;
import mode13.dos.host.Host;

/** Something that takes part in a run: a recorder, a replay or the debugger. */
public interface Attachment {
  /** Where the guest's keys come from, besides a script and the window. */
  enum Keys {
    STANDARD_INPUT(false),
    NOWHERE(false),
    CONSOLE(true),
    RECORDING(true);

    /** Whether the attachment itself may supply any. */
    final boolean mayCome;

    Keys(boolean mayCome) {
      this.mayCome = mayCome;
    }
  }

  Keys keys();

  boolean isDebugger();

  /** Whether output that is no terminal is data for a file, given what the plan suggests. */
  boolean redirects(boolean planned);

  /** The host that the guest is to see. */
  Host tap(Host host);

  /** The program has been loaded, or has failed to load. */
  void started(Run run);

  /** Runs one slice. */
  void runUntil(Machine machine, long time);

  void windowOpened(Window window);

  void finished(Ending ending);
}
