package mode13.devices.vga;

import mode13.cpu.Memory;
import mode13.devices.Clock;
import mode13.devices.Ports;

/** The video card. */
public final class Vga {
  public Vga(Memory memory, Clock clock, Ports ports) {}
}
