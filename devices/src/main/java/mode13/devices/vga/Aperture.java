package mode13.devices.vga;

/** The addresses at which the card answers the processor. */
enum Aperture {
  ALL(0xA0000, 0x20000),
  GRAPHICS(0xA0000, 0x10000),
  MONOCHROME(0xB0000, 0x8000),
  COLOR(0xB8000, 0x8000);

  final int start;
  final int size;

  Aperture(int start, int size) {
    this.start = start;
    this.size = size;
  }

  static Aperture select(int memoryMapSelect) {
    return switch (memoryMapSelect) {
      case 0 -> ALL;
      case 1 -> GRAPHICS;
      case 2 -> MONOCHROME;
      default -> COLOR;
    };
  }
}
