package mode13.dos.xms;

/** An XMS or EMS function fails, with a code from that specification. */
public final class DriverError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int code;

  public DriverError(int code) {
    super(null, null, false, false);
    this.code = code;
  }

  public static void require(boolean condition, int code) {
    if (!condition) {
      throw new DriverError(code);
    }
  }

  public int code() {
    return code;
  }
}
