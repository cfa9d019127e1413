package mode13.app.window;

import java.awt.event.InputEvent;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.swing.KeyStroke;
import mode13.devices.chipset.Key;

/** Turns the host's key events into hot keys, and into one make and one break for the guest. */
final class KeyInput extends KeyAdapter {
  private static final int MOUSE_BUTTONS =
      InputEvent.BUTTON1_DOWN_MASK | InputEvent.BUTTON2_DOWN_MASK | InputEvent.BUTTON3_DOWN_MASK;

  private static final List<Key> MODIFIERS =
      List.of(
          Key.LEFT_SHIFT,
          Key.RIGHT_SHIFT,
          Key.LEFT_CTRL,
          Key.RIGHT_CTRL,
          Key.LEFT_ALT,
          Key.RIGHT_ALT);

  private final BiConsumer<Key, Boolean> guest;
  private final Map<KeyStroke, HotKey> hotKeys = new LinkedHashMap<>();
  private final Map<Integer, HotKey> heldHotKeys = new HashMap<>();
  private final Set<Key> heldKeys = EnumSet.noneOf(Key.class);

  KeyInput(BiConsumer<Key, Boolean> guest) {
    this.guest = guest;
  }

  void add(HotKey hotKey) {
    hotKeys.put(hotKey.stroke(), hotKey);
  }

  List<String> describeHotKeys() {
    return hotKeys.values().stream()
        .map(key -> "%-14s%s".formatted(key.name(), key.purpose()))
        .toList();
  }

  @Override
  public void keyPressed(KeyEvent event) {
    event.consume();
    if (heldHotKeys.containsKey(event.getKeyCode())) {
      return;
    }
    HotKey hotKey =
        hotKeys.get(
            KeyStroke.getKeyStroke(event.getKeyCode(), event.getModifiersEx() & ~MOUSE_BUTTONS));
    Key key = KeyMap.of(event.getKeyCode(), event.getKeyLocation());
    if (hotKey != null) {
      // Otherwise the hot key's Ctrl or Alt would change pasted text, or stay down in a pause.
      MODIFIERS.forEach(this::release);
      heldHotKeys.put(event.getKeyCode(), hotKey);
      hotKey.pressed().run();
    } else if (key != null && heldKeys.add(key)) {
      guest.accept(key, true);
    }
  }

  @Override
  public void keyReleased(KeyEvent event) {
    event.consume();
    HotKey hotKey = heldHotKeys.remove(event.getKeyCode());
    Key key = KeyMap.of(event.getKeyCode(), event.getKeyLocation());
    if (hotKey != null) {
      hotKey.released().run();
    } else if (key != null) {
      release(key);
    }
  }

  /** For when the releases will go to another window. */
  void releaseAll() {
    List.copyOf(heldKeys).forEach(this::release);
    heldHotKeys.values().forEach(hotKey -> hotKey.released().run());
    heldHotKeys.clear();
  }

  private void release(Key key) {
    if (heldKeys.remove(key)) {
      guest.accept(key, false);
    }
  }
}
