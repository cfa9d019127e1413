package mode13.dos.host;

/** A DOS call fails. Guests provoke these all the time, so it carries no stack trace. */
public final class DosException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final DosError error;

  public DosException(DosError error) {
    this(error, error.message);
  }

  /** With a reason for the user that says more than the error code does. */
  public DosException(DosError error, String reason) {
    super(reason, null, false, false);
    this.error = error;
  }

  public DosError error() {
    return error;
  }
}
