package mode13.devices.sound;

import mode13.devices.Clock;
import mode13.devices.PortDevice;

/** An MPU-401 as an SB16 has it: a UART that acknowledges commands, with no sequencer. */
final class Mpu401 implements PortDevice {
  private static final int ENTER_UART = 0x3F;
  private static final int RESET = 0xFF;
  private static final int ACKNOWLEDGE = 0xFE;
  private static final int STATUS_READY = 0x3F;
  private static final int STATUS_NO_INPUT = 0x80;

  private final transient Clock clock;
  private final transient MidiOut midi;
  private boolean uart;
  private boolean acknowledging;

  Mpu401(Clock clock, MidiOut midi) {
    this.clock = clock;
    this.midi = midi;
  }

  @Override
  public int in(int port) {
    if ((port & 1) == 0) {
      acknowledging = false;
      return ACKNOWLEDGE;
    }
    clock.steadyUntil(Clock.NEVER);
    return STATUS_READY | (acknowledging ? 0 : STATUS_NO_INPUT);
  }

  @Override
  public void out(int port, int value) {
    if ((port & 1) == 0) {
      if (uart) {
        midi.write(value);
      }
    } else if (value == RESET || !uart) {
      uart = value == ENTER_UART;
      acknowledging = true;
      if (value == RESET) {
        midi.releaseAll();
      }
    }
  }
}
