package mode13.dos.shell;

import java.util.ArrayList;
import java.util.List;
import mode13.dos.host.Names;

/** The arguments of a built-in command: names without their quotes, and switches in upper case. */
record Arguments(List<String> names, List<String> switches) {
  static Arguments of(String text) {
    var names = new ArrayList<String>();
    var switches = new ArrayList<String>();
    for (String word : Words.all(text)) {
      int slash = Words.indexOf(word, "/");
      if (slash > 0) {
        names.add(Words.unquote(word.substring(0, slash)));
      }
      for (String option : word.substring(slash).split("/", -1)) {
        if (!option.isEmpty()) {
          switches.add(Names.upper(option));
        }
      }
    }
    return new Arguments(names, switches);
  }

  boolean has(String option) {
    return switches.contains(option);
  }

  /** The names, of which there must be from {@code least} to {@code most}. */
  List<String> require(int least, int most) {
    if (names.size() < least) {
      throw Session.error("Required parameter missing");
    }
    if (names.size() > most) {
      throw Session.error("Too many parameters - " + names.get(most));
    }
    return names;
  }

  String onlyName() {
    return require(1, 1).getFirst();
  }
}
