package mode13.debugger.console;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import mode13.debugger.Refusal;

/**
 * What follows a command's name.
 *
 * @param format what came after a slash
 */
record Arguments(Command command, String format, String text) {
  /** Spaces within quotes or brackets do not end a word. */
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(?:\\[[^]]*]|[^\\s,])++");

  boolean isEmpty() {
    return text.isEmpty();
  }

  /** The text, of which there must be some. */
  String required() {
    if (text.isEmpty()) {
      throw misuse();
    }
    return text;
  }

  List<String> words() {
    return WORD.matcher(text)
        .results()
        .map(word -> word.group(word.group(1) == null ? 0 : 1))
        .toList();
  }

  /** The text, without any quotes round it. */
  String unquoted() {
    return required().replaceFirst("^\"(.*)\"$", "$1");
  }

  static Path path(String name) {
    try {
      return Path.of(name);
    } catch (InvalidPathException _) {
      throw new Refusal(name + " cannot be the name of a file.");
    }
  }

  Refusal misuse() {
    return new Refusal("Usage: " + command.synopsis());
  }
}
