package mode13.devices.chipset;

import java.time.LocalDateTime;
import mode13.cpu.Cpu;
import mode13.devices.Clock;
import mode13.devices.IrqLine;
import mode13.devices.Ports;

/** The motherboard's chips. */
public final class Chipset {
  private final Keyboard keyboard;
  private final Calendar calendar;

  public Chipset(Cpu cpu, Clock clock, Ports ports, LocalDateTime start) {
    keyboard = new Keyboard(clock, () -> {});
    calendar = new Calendar(clock, start);
  }

  public IrqLine irq(int number) { return _ -> {}; }

  public int acknowledge() { return 0; }

  public Keyboard keyboard() { return keyboard; }

  public Calendar calendar() { return calendar; }
}
