package mode13.dos.dpmi;

/** An INT 31h function fails, with a code from the DPMI 1.0 specification. */
final class DpmiError extends RuntimeException {
  private static final long serialVersionUID = 1;

  static final int UNSUPPORTED_FUNCTION = 0x8001;
  static final int DESCRIPTOR_UNAVAILABLE = 0x8011;
  static final int LINEAR_MEMORY_UNAVAILABLE = 0x8012;
  static final int PHYSICAL_MEMORY_UNAVAILABLE = 0x8013;
  static final int CALLBACK_UNAVAILABLE = 0x8015;
  static final int HANDLE_UNAVAILABLE = 0x8016;
  static final int INVALID_VALUE = 0x8021;
  static final int INVALID_SELECTOR = 0x8022;
  static final int INVALID_HANDLE = 0x8023;
  static final int INVALID_CALLBACK = 0x8024;
  static final int INVALID_LINEAR_ADDRESS = 0x8025;

  final int code;

  DpmiError(int code) {
    super(null, null, false, false);
    this.code = code;
  }

  static void require(boolean condition, int code) {
    if (!condition) {
      throw new DpmiError(code);
    }
  }

  static DpmiError unsupported() {
    return new DpmiError(UNSUPPORTED_FUNCTION);
  }
}
