package mode13.dos.video;

import mode13.cpu.Memory;

/** The video BIOS's part of the BIOS data area. Programs change it, and the BIOS goes by it. */
final class VideoData {
  static final int MODE = 0x449;
  static final int COLUMNS = 0x44A;
  static final int PAGE_SIZE = 0x44C;
  static final int PAGE_START = 0x44E;
  static final int CURSORS = 0x450;
  static final int CURSOR_SHAPE = 0x460;
  static final int ACTIVE_PAGE = 0x462;
  static final int CRTC_PORT = 0x463;
  static final int CGA_MODE = 0x465;
  static final int CGA_COLOR = 0x466;
  static final int LAST_ROW = 0x484;
  static final int CHARACTER_HEIGHT = 0x485;
  static final int CONTROL = 0x487;
  static final int SWITCHES = 0x488;
  static final int FLAGS = 0x489;
  static final int DISPLAY_COMBINATION = 0x48A;
  static final int SAVE_POINTERS = 0x4A8;

  /** The lengths of the two runs of data, from {@link #MODE} and from {@link #LAST_ROW}. */
  static final int FIRST_RUN = CGA_COLOR + 1 - MODE;

  static final int SECOND_RUN = DISPLAY_COMBINATION + 1 - LAST_ROW;

  static final int PAGES = 8;

  // Bits of CONTROL.
  static final int NO_CURSOR_EMULATION = 0x01;
  static final int MEMORY_KEPT = 0x80;

  // Bits of FLAGS.
  static final int GRAY_SUMMING = 0x02;
  static final int KEEP_PALETTE = 0x08;
  static final int LINES_400 = 0x10;
  static final int LINES_200 = 0x80;

  /** A bit of CGA_MODE. */
  static final int BLINKING = 0x20;

  private static final int MOST_COLUMNS = 0xFF;
  private static final int TALLEST_CHARACTER = 32;

  private final Memory memory;

  VideoData(Memory memory) {
    this.memory = memory;
  }

  int byteAt(int address) {
    return memory.peek8(address);
  }

  int wordAt(int address) {
    return byteAt(address) | byteAt(address + 1) << 8;
  }

  void setByte(int address, int value) {
    memory.write8(address, value);
  }

  void setWord(int address, int value) {
    memory.write16(address, value);
  }

  boolean has(int address, int bits) {
    return (byteAt(address) & bits) != 0;
  }

  void setBits(int address, int bits, boolean on) {
    setByte(address, on ? byteAt(address) | bits : byteAt(address) & ~bits);
  }

  int columns() {
    return Math.clamp(wordAt(COLUMNS), 1, MOST_COLUMNS);
  }

  int rows() {
    return byteAt(LAST_ROW) + 1;
  }

  int characterHeight() {
    return Math.clamp(byteAt(CHARACTER_HEIGHT), 1, TALLEST_CHARACTER);
  }

  int activePage() {
    return byteAt(ACTIVE_PAGE) % PAGES;
  }

  int pageStart(int page) {
    return page % PAGES * wordAt(PAGE_SIZE) & 0xFFFF;
  }

  /** The scan lines that the next text mode will have. */
  int textLines() {
    return has(FLAGS, LINES_400) ? 400 : has(FLAGS, LINES_200) ? 200 : 350;
  }
}
