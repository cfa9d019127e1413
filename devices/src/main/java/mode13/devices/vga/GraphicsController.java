package mode13.devices.vga;

import static mode13.devices.vga.VideoMemory.EACH_PLANE;
import static mode13.devices.vga.VideoMemory.spread;

/**
 * The data path between the processor and the planes. It works on cells: ints that hold one byte of
 * each plane, plane 0 lowest.
 */
final class GraphicsController extends RegisterFile {
  private static final int SET_RESET = 0;
  private static final int ENABLE_SET_RESET = 1;
  private static final int COLOR_COMPARE = 2;
  private static final int DATA_ROTATE = 3;
  private static final int READ_MAP_SELECT = 4;
  private static final int MODE = 5;
  private static final int MISCELLANEOUS = 6;
  private static final int COLOR_DONT_CARE = 7;
  private static final int BIT_MASK = 8;

  private int latches;

  // The registers, spread over four planes ahead of the accesses that need them.
  private transient int setReset;
  private transient int enableSetReset;
  private transient int bitMask;
  private transient int rotation;
  private transient int function;
  private transient int writeMode;
  private transient boolean writesUnchanged;

  GraphicsController() {
    super(9);
  }

  /** Must follow every change to a register. */
  void decode() {
    setReset = spread(get(SET_RESET));
    enableSetReset = spread(get(ENABLE_SET_RESET));
    bitMask = get(BIT_MASK) * EACH_PLANE;
    rotation = get(DATA_ROTATE) & 7;
    function = get(DATA_ROTATE) >> 3 & 3;
    writeMode = get(MODE) & 3;
    writesUnchanged = (writeMode | enableSetReset | rotation | function | ~bitMask) == 0;
  }

  /** Whether bytes pass both ways unchanged, as they do to and from RAM. */
  boolean isTransparent() {
    return writesUnchanged && !comparesColors();
  }

  int readMap() {
    return get(READ_MAP_SELECT) & 3;
  }

  boolean chainsOddEven() {
    return has(MISCELLANEOUS, 0x02);
  }

  boolean shiftsInterleaved() {
    return has(MODE, 0x20);
  }

  boolean shifts256Colors() {
    return has(MODE, 0x40);
  }

  Aperture aperture() {
    return Aperture.select(get(MISCELLANEOUS) >> 2 & 3);
  }

  void latch(int cell) {
    latches = cell;
  }

  /** The byte that the processor gets when it reads this cell. */
  int read(int cell, int plane) {
    if (!comparesColors()) {
      return cell >>> 8 * plane & 0xFF;
    }
    int differing = (cell ^ spread(get(COLOR_COMPARE))) & spread(get(COLOR_DONT_CARE));
    differing |= differing >>> 16;
    return ~(differing | differing >>> 8) & 0xFF;
  }

  /** The cell that goes to the planes when the processor writes this byte. */
  int write(int value) {
    if (writesUnchanged) {
      return value * EACH_PLANE;
    }
    return switch (writeMode) {
      case 0 -> combine(rotated(value) & ~enableSetReset | setReset & enableSetReset, bitMask);
      case 1 -> latches;
      case 2 -> combine(spread(value), bitMask);
      default -> combine(setReset, rotated(value) & bitMask);
    };
  }

  boolean writesLatches() {
    return writeMode == 1;
  }

  private boolean comparesColors() {
    return has(MODE, 0x08);
  }

  private int rotated(int value) {
    return Integer.rotateRight(value * EACH_PLANE, rotation);
  }

  private int combine(int data, int mask) {
    int result =
        switch (function) {
          case 0 -> data;
          case 1 -> data & latches;
          case 2 -> data | latches;
          default -> data ^ latches;
        };
    return result & mask | latches & ~mask;
  }
}
