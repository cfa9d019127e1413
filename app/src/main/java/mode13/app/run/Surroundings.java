package mode13.app.run;

import java.util.function.Consumer;
import mode13.devices.Clock;
import mode13.dos.Machine;

/** The user's side of a run. The defaults are those of a run that nobody watches. */
public interface Surroundings {
  Surroundings NONE = new Surroundings() {};

  /**
   * Called between slices of virtual time: the moment to show the screen, deliver input, and let
   * real time catch up.
   *
   * @param stop ends the run
   */
  default void attend(Machine machine, Consumer<Ending> stop) {}

  /** A virtual time at which a slice should end, so that it is attended to then. */
  default long nextAttention() {
    return Clock.NEVER;
  }

  /** Whether somebody could still press a key. */
  default boolean hasKeyboard() {
    return false;
  }
}
