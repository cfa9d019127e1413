package mode13.devices.vga;

/** The sequencer's registers: dot clock, plane write enables and font selection. */
final class Sequencer extends RegisterFile {
  static final int RESET = 0;
  static final int CLOCKING_MODE = 1;
  private static final int MAP_MASK = 2;
  private static final int CHARACTER_MAP_SELECT = 3;
  private static final int MEMORY_MODE = 4;

  Sequencer() {
    super(5);
  }

  int dotsPerCharacter() {
    return has(CLOCKING_MODE, 0x01) ? 8 : 9;
  }

  boolean halvesDotClock() {
    return has(CLOCKING_MODE, 0x08);
  }

  boolean isScreenOff() {
    return has(CLOCKING_MODE, 0x20);
  }

  int mapMask() {
    return get(MAP_MASK) & 0x0F;
  }

  boolean isOddEven() {
    return !has(MEMORY_MODE, 0x04);
  }

  boolean isChain4() {
    return has(MEMORY_MODE, 0x08);
  }

  /** Where in plane 2 the font lies for characters with attribute bit 3 set, or clear. */
  int fontAddress(boolean attributeBit3) {
    int select = get(CHARACTER_MAP_SELECT);
    return VideoMemory.fontAddress(
        attributeBit3 ? select >> 2 & 3 | select >> 3 & 4 : select & 3 | select >> 2 & 4);
  }
}
