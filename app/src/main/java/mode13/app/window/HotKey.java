package mode13.app.window;

import java.util.Locale;
import java.util.Objects;
import javax.swing.KeyStroke;

/**
 * A key that the window keeps from the guest.
 *
 * @param name as users read it, such as Ctrl+Shift+V; the last part is named as in KeyEvent
 * @param purpose what the list of keys says that it does
 */
public record HotKey(String name, String purpose, Runnable pressed, Runnable released) {
  public HotKey(String name, String purpose, Runnable pressed) {
    this(name, purpose, pressed, () -> {});
  }

  KeyStroke stroke() {
    int split = name.lastIndexOf('+') + 1;
    String modifiers = name.substring(0, split).replace('+', ' ').toLowerCase(Locale.ROOT);
    return Objects.requireNonNull(
        KeyStroke.getKeyStroke(modifiers + name.substring(split).toUpperCase(Locale.ROOT)), name);
  }
}
