package mode13.app.vectors;

import java.util.ArrayList;
import java.util.List;

/** What went wrong in one vector. */
final class Differences {
  private static final int MAX_SHOWN = 8;

  private final List<String> notes = new ArrayList<>();

  void compare(String what, long expected, long actual) {
    compare(what, expected, actual, -1);
  }

  void compare(String what, long expected, long actual, long mask) {
    if (((expected ^ actual) & mask) != 0) {
      add(what, Long.toHexString(expected & mask), Long.toHexString(actual & mask));
    }
  }

  void add(String what, Object expected, Object actual) {
    add(what + " expected " + expected + ", actual " + actual);
  }

  void add(String note) {
    notes.add(note);
  }

  boolean isEmpty() {
    return notes.isEmpty();
  }

  @Override
  public String toString() {
    String shown = String.join("; ", notes.subList(0, Math.min(notes.size(), MAX_SHOWN)));
    return notes.size() > MAX_SHOWN ? shown + "; " + (notes.size() - MAX_SHOWN) + " more" : shown;
  }
}
