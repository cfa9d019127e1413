package mode13.devices.vga;

/** The attribute controller's registers. Its index and data share one port, by turns. */
final class AttributeController extends RegisterFile {
  static final int COUNT = 0x15;
  static final int PALETTE_SIZE = 16;
  static final int OVERSCAN_COLOR = 0x11;
  static final int COLOR_PLANE_ENABLE = 0x12;
  static final int PEL_PANNING = 0x13;
  static final int COLOR_SELECT = 0x14;
  private static final int MODE_CONTROL = 0x10;

  /** While this bit of the index is set the display has the palette; while clear, the processor. */
  static final int PALETTE_ADDRESS_SOURCE = 0x20;

  private boolean expectsData;

  AttributeController() {
    super(COUNT);
  }

  int register() {
    return index() & 0x1F;
  }

  /** Takes a write to the port, and tells whether it changed the selected register. */
  boolean write(int value) {
    expectsData = !expectsData;
    if (expectsData) {
      select(value & 0x3F);
      return false;
    }
    int register = register();
    if (register >= COUNT
        || register < PALETTE_SIZE && isDisplayEnabled()
        || get(register) == value) {
      return false;
    }
    set(register, value);
    return true;
  }

  /** Makes the next write an index, and tells whether it would have been one anyway. */
  boolean resetFlipFlop() {
    boolean unchanged = !expectsData;
    expectsData = false;
    return unchanged;
  }

  boolean isDisplayEnabled() {
    return (index() & PALETTE_ADDRESS_SOURCE) != 0;
  }

  boolean isGraphics() {
    return has(MODE_CONTROL, 0x01);
  }

  boolean blinks() {
    return has(MODE_CONTROL, 0x08);
  }

  boolean splitResetsPanning() {
    return has(MODE_CONTROL, 0x20);
  }

  boolean hasWidePixels() {
    return has(MODE_CONTROL, 0x40);
  }

  /** The DAC entry that a value from the palette selects. */
  int dacIndex(int paletteValue, int colorSelect) {
    int low =
        has(MODE_CONTROL, 0x80)
            ? paletteValue & 0x0F | (colorSelect & 3) << 4
            : paletteValue & 0x3F;
    return low | (colorSelect & 0x0C) << 4;
  }
}
