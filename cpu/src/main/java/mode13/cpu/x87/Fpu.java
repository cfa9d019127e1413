package mode13.cpu.x87;

import mode13.cpu.Cpu;

/** The x87. Its significands are the MMX registers. */
public final class Fpu {
  public Fpu(Cpu cpu) {}
}
