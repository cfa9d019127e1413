package mode13.debugger.link;

/** An object module cannot be made into a program. The message says why, for the user. */
public final class LinkException extends Exception {
  private static final long serialVersionUID = 1;

  LinkException(String message) {
    super(message);
  }

  static LinkException damaged() {
    return new LinkException("its object file is damaged");
  }
}
