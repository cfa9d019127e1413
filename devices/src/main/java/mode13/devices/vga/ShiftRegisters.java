package mode13.devices.vga;

/** The ways in which the four bytes of a cell become pixels. Each stores RGB from {@code at} on. */
final class ShiftRegisters {
  private ShiftRegisters() {}

  /** Eight pixels with one bit in each plane. */
  static void planar(int cell, int[] rgb, int[] line, int at) {
    for (int i = 0; i < 8; i++) {
      line[at + i] = rgb[VideoMemory.pixel(cell, i)];
    }
  }

  /** Eight pixels in a CGA's pairs of bits: four from the even planes, then four from the odd. */
  static void interleaved(int cell, int[] rgb, int[] line, int at) {
    for (int i = 0; i < 8; i++) {
      int pairs = cell >>> (i < 4 ? 6 - 2 * i : 22 - 2 * i);
      line[at + i] = rgb[pairs & 3 | pairs >> 14 & 0x0C];
    }
  }

  /** Four pixels of a byte each. */
  static void bytes(int cell, int[] rgb, int[] line, int at) {
    line[at] = rgb[cell & 0xFF];
    line[at + 1] = rgb[cell >> 8 & 0xFF];
    line[at + 2] = rgb[cell >> 16 & 0xFF];
    line[at + 3] = rgb[cell >>> 24];
  }

  /** Eight pixels of half a byte each, which is how bytes shift out unless they are paired up. */
  static void nibbles(int cell, int[] rgb, int[] line, int at) {
    for (int i = 0; i < 8; i++) {
      line[at + i] = rgb[cell >>> 4 * (i ^ 1) & 0x0F];
    }
  }

  /** Eight pixels of one row of a character. */
  static void glyph(int bits, int foreground, int background, int[] line, int at) {
    int difference = foreground ^ background;
    for (int i = 0; i < 8; i++) {
      line[at + i] = background ^ difference & bits << 24 + i >> 31;
    }
  }
}
