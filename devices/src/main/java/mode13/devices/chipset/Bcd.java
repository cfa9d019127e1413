package mode13.devices.chipset;

/** Packed binary-coded decimal. */
final class Bcd {
  private Bcd() {}

  static int encode(int value) {
    return value == 0 ? 0 : encode(value / 10) << 4 | value % 10;
  }

  static int decode(int bcd) {
    return bcd == 0 ? 0 : decode(bcd >>> 4) * 10 + (bcd & 0xF);
  }
}
