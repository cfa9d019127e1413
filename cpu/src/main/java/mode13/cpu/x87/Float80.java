package mode13.cpu.x87;

import java.util.HexFormat;

/** The contents of an x87 register: 16 bits of sign and biased exponent, and 64 of significand. */
public record Float80(int signExponent, long significand) {
  /** Reads 20 hexadecimal digits, sign and exponent first. */
  public static Float80 parse(String hex) {
    return new Float80(
        HexFormat.fromHexDigits(hex, 0, 4), HexFormat.fromHexDigitsToLong(hex, 4, hex.length()));
  }

  /** The 20 digits that {@link #parse} reads. */
  @Override
  public String toString() {
    HexFormat hex = HexFormat.of();
    return hex.toHexDigits((short) signExponent) + hex.toHexDigits(significand);
  }
}
