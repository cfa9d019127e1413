package mode13.devices.sound;

import mode13.devices.Clock;
import mode13.devices.Ports;
import mode13.devices.chipset.Chipset;

/** The sound devices and their mixer. */
public final class Sound {
  public Sound(Clock clock, Ports ports, Chipset chipset) {}
}
