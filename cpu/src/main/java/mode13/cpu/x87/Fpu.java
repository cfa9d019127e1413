package mode13.cpu.x87;

import mode13.cpu.Cpu;
import org.jspecify.annotations.Nullable;

/** The x87. Its significands are the MMX registers. */
public final class Fpu {
  private final transient Cpu cpu;
  private final int[] exponents = new int[8];
  private int valid;
  private int control = 0x37F;
  private int status;

  public Fpu(Cpu cpu) {
    this.cpu = cpu;
  }

  public int controlWord() {
    return control;
  }

  public void setControlWord(int word) {
    control = word;
  }

  /** With TOP in it. */
  public int statusWord() {
    return status;
  }

  public void setStatusWord(int word) {
    status = word;
  }

  /** ST(i), or null if it is tagged empty. */
  public @Nullable Float80 st(int i) {
    int r = (status >> 11) + i & 7;
    return (valid >> r & 1) == 0 ? null : new Float80(exponents[r], cpu.wideSlots()[r]);
  }

  /** Null tags the register empty. */
  public void setSt(int i, @Nullable Float80 value) {
    int r = (status >> 11) + i & 7;
    valid &= ~(1 << r);
    if (value != null) {
      valid |= 1 << r;
      exponents[r] = value.signExponent();
      cpu.wideSlots()[r] = value.significand();
    }
  }
}
