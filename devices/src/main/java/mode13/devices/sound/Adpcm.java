package mode13.devices.sound;

/** Creative's ADPCM: each code is a sign and a magnitude, in steps that double or halve. */
final class Adpcm {
  private int level = 0x80;
  private int shift;

  /** Takes a reference byte, which is a plain sample. */
  int reset(int reference) {
    level = reference;
    shift = 0;
    return level;
  }

  /** The unsigned 8-bit value of a byte's sample number {@code index}. */
  int decode(SampleFormat format, int unit, int index) {
    return switch (format) {
      case ADPCM_4 -> step(unit >> 4 - 4 * index, 3, 5, 3);
      // The third code has only two bits.
      case ADPCM_3 -> step(unit << 1 >> 6 - 3 * index, 2, 3, 4);
      default -> step(unit >> 6 - 2 * index, 1, 1, 5);
    };
  }

  private int step(int code, int magnitudeBits, int growFrom, int maxShift) {
    int magnitude = code & (1 << magnitudeBits) - 1;
    int change = (magnitude << shift) + (1 << shift) / 2;
    level = Math.clamp(level + ((code >> magnitudeBits & 1) != 0 ? -change : change), 0, 0xFF);
    shift = Math.clamp(shift + (magnitude >= growFrom ? 1 : magnitude == 0 ? -1 : 0), 0, maxShift);
    return level;
  }
}
