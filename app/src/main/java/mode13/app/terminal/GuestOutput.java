package mode13.app.terminal;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import mode13.dos.host.Names;
import org.jspecify.annotations.Nullable;

/** One of the guest's output streams: unchanged bytes, or on a terminal the glyphs they mean. */
final class GuestOutput {
  /** What a PC shows for codes 0 to 31, but for those that move the cursor, ring or escape. */
  private static final String CONTROL_GLYPHS = " ☺☻♥♦♣♠\007\b\t\n♂♀\r♫☼►◄↕‼¶§▬↨↑↓→\033∟↔▲▼";

  private static final int BUFFER_SIZE = 1 << 16;

  private final OutputStream out;
  private final @Nullable Charset terminal;
  private boolean midLine;

  /** Takes the terminal's character set, or null for a file or a pipe. */
  GuestOutput(OutputStream out, @Nullable Charset terminal) {
    this.out = new BufferedOutputStream(out, BUFFER_SIZE);
    this.terminal = terminal;
  }

  void write(byte[] data) throws IOException {
    if (data.length > 0) {
      out.write(terminal == null ? data : glyphs(data).getBytes(terminal));
      byte last = data[data.length - 1];
      midLine = last != '\n' && (midLine || last != '\r');
    }
  }

  /** On a terminal, keeps what comes next from running into the guest's last line. */
  void endLine() throws IOException {
    if (midLine && terminal != null) {
      write(new byte[] {'\r', '\n'});
    }
  }

  /** Writes a line that is not the guest's, and starts it at the margin. */
  void writeLine(String line) throws IOException {
    String text = (midLine ? "\n" : "") + line + "\n";
    midLine = false;
    out.write(text.getBytes(terminal == null ? StandardCharsets.UTF_8 : terminal));
  }

  void flush() throws IOException {
    out.flush();
  }

  private static String glyphs(byte[] data) {
    char[] text = Names.decode(data).replace('\177', '⌂').toCharArray();
    for (int i = 0; i < text.length; i++) {
      if (text[i] < CONTROL_GLYPHS.length()) {
        text[i] = CONTROL_GLYPHS.charAt(text[i]);
      }
    }
    return new String(text);
  }
}
