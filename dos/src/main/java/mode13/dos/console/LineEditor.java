package mode13.dos.console;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import mode13.dos.host.Names;

/**
 * DOS's line input, with its template keys. The line so far is state, so the call can be suspended
 * at any key and made again.
 */
public final class LineEditor {
  private static final int KEYS_AT_A_TIME = 512;
  private static final int BELL = 7;
  private static final int ESCAPE = 0x1B;
  private static final int RUB_OUT = 0x7F;

  // Scan codes.
  private static final int F1 = 0x3B;
  private static final int F3 = 0x3D;
  private static final int F6 = 0x40;
  private static final int LEFT = 0x4B;
  private static final int RIGHT = 0x4D;
  private static final int INSERT = 0x52;
  private static final int DELETE = 0x53;

  private final byte[] typed = new byte[0x100];
  private int length;
  private int templateIndex;
  private boolean inserting;
  private boolean expectsScanCode;

  /**
   * Reads keys up to Enter, and returns the line without it.
   *
   * @param template the previous line, from which F1, F3 and Right copy
   */
  public byte[] edit(IntSupplier keys, Consumer<byte[]> echo, byte[] template, int capacity) {
    for (int count = 0; count < KEYS_AT_A_TIME; count++) {
      int key = keys.getAsInt();
      if (expectsScanCode) {
        expectsScanCode = false;
        editingKey(key, echo, template, capacity);
      } else if (key == '\r') {
        echo.accept(new byte[] {'\r'});
        byte[] line = Arrays.copyOf(typed, Math.min(length, capacity));
        abandon();
        return line;
      } else {
        characterKey(key, echo, capacity);
      }
    }
    throw new Suspension(Suspension.Cause.MANY_KEYS);
  }

  /** Forgets the line so far. */
  public void abandon() {
    length = 0;
    templateIndex = 0;
    inserting = false;
    expectsScanCode = false;
  }

  private void characterKey(int key, Consumer<byte[]> echo, int capacity) {
    switch (key) {
      case 0 -> expectsScanCode = true;
      case '\b', RUB_OUT -> backSpace(echo);
      case '\n' -> echo.accept(new byte[] {'\r', '\n'});
      case ESCAPE -> {
        echo.accept(new byte[] {'\\', '\r', '\n'});
        abandon();
      }
      default -> {
        if (append(key, echo, capacity) && !inserting) {
          templateIndex++;
        }
      }
    }
  }

  private void editingKey(int scanCode, Consumer<byte[]> echo, byte[] template, int capacity) {
    switch (scanCode) {
      case F1, RIGHT -> copy(1, echo, template, capacity);
      case F3 -> copy(template.length, echo, template, capacity);
      case F6 -> characterKey(Console.CTRL_Z, echo, capacity);
      case LEFT -> backSpace(echo);
      case INSERT -> inserting = !inserting;
      case DELETE -> templateIndex++;
      default -> {}
    }
  }

  private void copy(int count, Consumer<byte[]> echo, byte[] template, int capacity) {
    inserting = false;
    for (int i = 0; i < count && templateIndex < template.length && length < capacity; i++) {
      append(template[templateIndex++] & 0xFF, echo, capacity);
    }
  }

  private boolean append(int character, Consumer<byte[]> echo, int capacity) {
    if (length >= capacity) {
      echo.accept(new byte[] {BELL});
      return false;
    }
    typed[length++] = (byte) character;
    echo.accept(shown(character));
    return true;
  }

  private void backSpace(Consumer<byte[]> echo) {
    if (length > 0) {
      int width = shown(typed[--length] & 0xFF).length;
      echo.accept(Names.encode("\b \b".repeat(width)));
    }
    if (!inserting && templateIndex > 0) {
      templateIndex--;
    }
  }

  private static byte[] shown(int character) {
    return character < ' ' && character != '\t'
        ? new byte[] {'^', (byte) (character + '@')}
        : new byte[] {(byte) character};
  }
}
