package mode13.devices.sound;

import java.util.Arrays;
import java.util.function.Consumer;

/** What a channel has been told, kept so that a new synthesizer can be told the same. */
final class MidiChannel {
  private static final byte UNSET = -1;
  private static final int MODULATION = 1;
  private static final int DATA_ENTRY = 6;
  private static final int EXPRESSION = 11;
  private static final int DATA_ENTRY_FINE = 38;
  private static final int SOFT_PEDAL = 67;
  private static final int DATA_INCREMENT = 96;
  private static final int NRPN_LOW = 98;
  private static final int NRPN_HIGH = 99;
  private static final int RPN_LOW = 100;
  private static final int RPN_HIGH = 101;
  private static final int ALL_SOUND_OFF = 120;
  private static final int LOCAL_CONTROL = 122;
  private static final int BEND_CENTRE = 0x2000;

  private final byte[] controllers = new byte[ALL_SOUND_OFF];
  private final byte[] velocities = new byte[128];

  /** The coarse values of the bend range and the two tunings. */
  private final byte[] registeredParameters = new byte[3];

  private int program;
  private int bend;

  MidiChannel() {
    reset();
  }

  void reset() {
    Arrays.fill(controllers, UNSET);
    Arrays.fill(registeredParameters, UNSET);
    Arrays.fill(velocities, (byte) 0);
    program = 0;
    bend = BEND_CENTRE;
  }

  void apply(int kind, int first, int second) {
    switch (kind) {
      case MidiOut.NOTE_OFF -> velocities[first] = 0;
      case MidiOut.NOTE_ON -> velocities[first] = (byte) second;
      case MidiOut.CONTROL -> control(first, (byte) second);
      case MidiOut.PROGRAM -> program = first;
      case MidiOut.PITCH_BEND -> bend = second << 7 | first;
      default -> {} // Pressure does not outlast its note.
    }
  }

  boolean hasNotes() {
    return !Arrays.equals(velocities, new byte[velocities.length]);
  }

  void replay(int number, Consumer<byte[]> to) {
    for (int parameter = 0; parameter < registeredParameters.length; parameter++) {
      if (registeredParameters[parameter] != UNSET) {
        to.accept(MidiOut.message(MidiOut.CONTROL | number, RPN_HIGH, 0));
        to.accept(MidiOut.message(MidiOut.CONTROL | number, RPN_LOW, parameter));
        to.accept(
            MidiOut.message(MidiOut.CONTROL | number, DATA_ENTRY, registeredParameters[parameter]));
      }
    }
    for (int controller = 0; controller < controllers.length; controller++) {
      if (controllers[controller] != UNSET) {
        to.accept(MidiOut.message(MidiOut.CONTROL | number, controller, controllers[controller]));
      }
    }
    to.accept(MidiOut.message(MidiOut.PROGRAM | number, program, 0));
    to.accept(MidiOut.message(MidiOut.PITCH_BEND | number, bend & 0x7F, bend >> 7));
    for (int note = 0; note < velocities.length; note++) {
      if (velocities[note] != 0) {
        to.accept(MidiOut.message(MidiOut.NOTE_ON | number, note, velocities[note]));
      }
    }
  }

  private void control(int controller, byte value) {
    switch (controller) {
      case DATA_ENTRY -> {
        int parameter = controllers[RPN_LOW];
        if (controllers[RPN_HIGH] == 0
            && parameter >= 0
            && parameter < registeredParameters.length) {
          registeredParameters[parameter] = value;
        }
      }
      case NRPN_LOW, NRPN_HIGH -> controllers[RPN_HIGH] = UNSET;
      case DATA_ENTRY_FINE, DATA_INCREMENT, DATA_INCREMENT + 1, LOCAL_CONTROL -> {}
      case MidiOut.RESET_CONTROLLERS -> {
        controllers[MODULATION] = UNSET;
        controllers[EXPRESSION] = UNSET;
        Arrays.fill(controllers, MidiOut.SUSTAIN, SOFT_PEDAL + 1, UNSET);
        bend = BEND_CENTRE;
      }
      default -> {
        if (controller < ALL_SOUND_OFF) {
          controllers[controller] = value;
        } else {
          Arrays.fill(velocities, (byte) 0);
        }
      }
    }
  }
}
