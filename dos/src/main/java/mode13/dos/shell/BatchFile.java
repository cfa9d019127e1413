package mode13.dos.shell;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import mode13.dos.console.Console;
import mode13.dos.host.Entry;
import mode13.dos.host.Names;
import org.jspecify.annotations.Nullable;

/** Reads a running batch file. Lines may end in CR LF or LF, and a byte order mark means UTF-8. */
final class BatchFile {
  static final int MAX_LINE = 4096;
  static final int MAX_SIZE = 1 << 20;

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);

  /** DOS compares only this much of a label. */
  private static final int LABEL_LENGTH = 8;

  private final Context context;
  private final Task.Batch batch;
  private final Entry file;

  BatchFile(Context context, Task.Batch batch) {
    this.context = context;
    this.batch = batch;
    Entry found = context.files.lookUp(batch.path);
    if (found == null) {
      throw Session.error("Batch file missing");
    }
    if (found.size() > MAX_SIZE) {
      throw Session.error("Batch file is larger than 1 MB");
    }
    file = found;
  }

  /** The next line with its arguments and variables put in, or null at the end. */
  @Nullable String nextLine() {
    byte[] bytes = context.files.read(file, batch.position, MAX_LINE + 1);
    if (batch.position == 0 && startsWithMark(bytes)) {
      batch.utf8 = true;
      batch.position = BYTE_ORDER_MARK.length;
      return "";
    }
    if (bytes.length == 0 || bytes[0] == Console.CTRL_Z) {
      return null;
    }
    int end = lineEnd(bytes, 0);
    if (end > MAX_LINE) {
      throw Session.error("Line too long");
    }
    batch.position += end < bytes.length && bytes[end] == '\n' ? end + 1 : end;
    return expand(decode(bytes, 0, end));
  }

  /** Goes on after the first line that has the label, or else one that begins like it. */
  boolean goTo(String label) {
    byte[] bytes = context.files.read(file, 0, MAX_SIZE);
    int nearMatch = -1;
    for (int start = batch.utf8 ? BYTE_ORDER_MARK.length : 0; start < bytes.length; ) {
      int end = lineEnd(bytes, start);
      String line = decode(bytes, start, end);
      String found = line.startsWith(":") ? Words.first(line.substring(1)).first() : "";
      if (found.equalsIgnoreCase(label)) {
        batch.position = end;
        return true;
      }
      if (nearMatch < 0 && found.regionMatches(true, 0, label, 0, LABEL_LENGTH)) {
        nearMatch = end;
      }
      start = end + 1;
    }
    batch.position = nearMatch < 0 ? file.size() : nearMatch;
    return nearMatch >= 0;
  }

  private String expand(String line) {
    var result = new StringBuilder();
    int at = 0;
    for (int percent = line.indexOf('%'); percent >= 0; percent = line.indexOf('%', at)) {
      result.append(line, at, percent);
      char next = percent + 1 < line.length() ? line.charAt(percent + 1) : ' ';
      int closing = line.indexOf('%', percent + 1);
      if (next >= '0' && next <= '9') {
        result.append(next - '0' < batch.arguments.size() ? batch.arguments.get(next - '0') : "");
        at = percent + 2;
      } else if (closing < 0) {
        at = percent + 1;
      } else {
        result.append(next == '%' ? "%" : variable(line.substring(percent + 1, closing)));
        at = closing + 1;
      }
      if (result.length() > MAX_LINE) {
        throw Session.error("Line too long");
      }
    }
    return result + line.substring(at);
  }

  private String variable(String name) {
    String value = context.environment().get(name);
    return value.isEmpty() && name.equalsIgnoreCase("ERRORLEVEL")
        ? Integer.toString(context.session.errorLevel)
        : value;
  }

  private String decode(byte[] bytes, int start, int end) {
    byte[] line = Arrays.copyOfRange(bytes, start, end);
    return (batch.utf8 ? new String(line, StandardCharsets.UTF_8) : Names.decode(line)).strip();
  }

  private static boolean startsWithMark(byte[] bytes) {
    return Arrays.equals(Arrays.copyOf(bytes, BYTE_ORDER_MARK.length), BYTE_ORDER_MARK);
  }

  private static int lineEnd(byte[] bytes, int start) {
    int end = start;
    while (end < bytes.length && bytes[end] != '\n' && bytes[end] != Console.CTRL_Z) {
      end++;
    }
    return end;
  }
}
