package mode13.devices.sound;

import java.util.function.Supplier;
import mode13.devices.Clock;
import mode13.devices.Ports;
import mode13.devices.chipset.Chipset;

/** The sound devices and their mixer. */
public final class Sound {
  /** The value of the BLASTER environment variable that describes the card. */
  public static final String BLASTER = "A220 I7 D1 H5 P330 T6";

  public Sound(Clock clock, Ports ports, Chipset chipset) {}

  public void attach(AudioSink sink, Supplier<MidiSynthesizer> synthesizer) {}

  public void flush() {}

  public void detach() {}
}
