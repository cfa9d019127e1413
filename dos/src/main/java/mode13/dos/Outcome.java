package mode13.dos;

/** How a program's run ended. */
public sealed interface Outcome {
  record Exited(int code) implements Outcome {}

  /** The program could not be loaded or could not go on. The reason is for the user. */
  record Failed(String reason) implements Outcome {}
}
