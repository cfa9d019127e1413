package mode13.dos.bios;

import mode13.dos.pc.Pc;

/** The system BIOS. */
public final class Bios {
  private final KeyBuffer keys;

  public Bios(Pc pc) {
    keys = new KeyBuffer(pc);
  }

  public KeyBuffer keys() { return keys; }

  /** Sounds the bell, without waiting for it to end. */
  public void beep() {}

  /** INT 15h then reports no extended memory, as it does under an XMS driver. */
  public void hideExtendedMemory() {}
}
