package mode13.cpu.x87;

/** A binary floating-point format: its significant bits, and its largest unbiased exponent. */
record Format(int precision, int maxExponent) {
  static final Format SINGLE = new Format(24, 127);
  static final Format DOUBLE = new Format(53, 1023);
  static final Format EXTENDED = new Format(64, Encoding.BIAS);

  int minExponent() {
    return 1 - maxExponent;
  }

  // The rest is for the two formats whose integer bit is hidden.

  int fractionBits() {
    return precision - 1;
  }

  /** The exponent field of infinities and NaNs. */
  int exponentMask() {
    return 2 * maxExponent + 1;
  }

  int signShift() {
    return fractionBits() + Integer.bitCount(exponentMask());
  }

  int bytes() {
    return (signShift() + 1) / 8;
  }
}
