package mode13.debugger.control;

import mode13.debugger.inspect.CodeAddress;

/** Why the machine stopped, other than having got where it was sent. */
public sealed interface Stop {
  /** A breakpoint or a watchpoint was hit. */
  sealed interface Hit extends Stop {
    Breakpoint breakpoint();

    /** Where to stop when going back: in front of the instruction that did it. */
    long position();
  }

  record Reached(Breakpoint breakpoint, long position) implements Hit {}

  /**
   * A watched value was read or written.
   *
   * @param by the instruction that did it
   * @param linear the address of the value, if it is in memory
   */
  record Touched(
      Breakpoint breakpoint,
      long position,
      CodeAddress by,
      boolean written,
      int linear,
      int size,
      long before,
      long after)
      implements Hit {}

  record BrokenIn() implements Stop {}

  record StartOfHistory() implements Stop {}

  /** The run cannot go on, for the reason given as a sentence. */
  record Over(String reason) implements Stop {}
}
