package mode13.cpu.vector;

/** A loop cannot be vectorised. The message says why, to the loop's author. */
public final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  public Refusal(String reason) {
    super(reason, null, false, false);
  }
}
