package mode13.devices.chipset;

import mode13.cpu.Cpu;
import mode13.devices.Clock;
import mode13.devices.IrqLine;
import mode13.devices.Ports;

/** The motherboard's chips. */
public final class Chipset {
  public Chipset(Cpu cpu, Clock clock, Ports ports, java.time.LocalDateTime start) {}

  public IrqLine irq(int number) { return _ -> {}; }

  public int acknowledge() { return 0; }
}
