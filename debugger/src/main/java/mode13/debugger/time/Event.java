package mode13.debugger.time;

import mode13.dos.Input;

/** Something from outside that decided the course of a run, at an instruction count. */
sealed interface Event {
  long count();

  record Given(long count, Input input) implements Event {}

  record Edited(long count, Edit edit) implements Event {}

  /**
   * The host's answer to a call.
   *
   * @param call what was asked, as a phrase
   */
  record Answered(long count, String call, Answer answer) implements Event {}

  /** A hash of the registers, which shows within a second when a replay goes astray. */
  record Checked(long count, int registers) implements Event {}
}
