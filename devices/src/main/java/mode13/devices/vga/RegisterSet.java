package mode13.devices.vga;

/**
 * The layout of all the registers that make a mode, as bytes. It is the layout of an entry in the
 * video BIOS's parameter table, from its sixth byte on.
 */
public final class RegisterSet {
  /** Sequencer registers 1 to 4. */
  public static final int SEQUENCER = 0;

  public static final int MISCELLANEOUS = 4;
  public static final int CRTC = 5;

  /** Attribute controller registers 0 to 13h. */
  public static final int ATTRIBUTES = 30;

  public static final int GRAPHICS = 50;
  public static final int SIZE = 59;

  private RegisterSet() {}
}
