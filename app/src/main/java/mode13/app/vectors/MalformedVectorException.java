package mode13.app.vectors;

/** A line of a vector file is in none of the three formats. */
final class MalformedVectorException extends RuntimeException {
  private static final long serialVersionUID = 1;

  MalformedVectorException(String file, int line, Throwable cause) {
    super(file + ":" + line + ": not an integer, MMX or x87 vector", cause);
  }
}
