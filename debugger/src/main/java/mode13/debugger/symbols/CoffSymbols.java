package mode13.debugger.symbols;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/** Reads the symbol table of a linked COFF program. A stripped or damaged one gives what it has. */
final class CoffSymbols {
  private static final int TABLE = 8;
  private static final int COUNT = 12;

  private static final int SYMBOL_SIZE = 18;
  private static final int SHORT_NAME = 8;
  private static final int LONGEST_NAME = 255;
  private static final int VALUE = 8;
  private static final int SECTION = 12;
  private static final int CLASS = 16;
  private static final int AUXILIARIES = 17;

  private static final int ABSOLUTE = -1;
  private static final int EXTERNAL = 2;
  private static final int STATIC = 3;
  private static final int LABEL = 6;

  private CoffSymbols() {}

  static Layout read(ByteBuffer file, int memorySize) {
    var layout = new Layout();
    layout.areas.add(new Layout.Area("", 0, memorySize, 0));
    long table = Integer.toUnsignedLong(file.getInt(TABLE));
    long strings = table + Integer.toUnsignedLong(file.getInt(COUNT)) * SYMBOL_SIZE;
    long end = Math.min(strings, file.limit());
    for (long next = table; next + SYMBOL_SIZE <= end; ) {
      int at = (int) next;
      next += SYMBOL_SIZE * (1L + Byte.toUnsignedInt(file.get(at + AUXILIARIES)));
      int kind = file.get(at + CLASS);
      String name =
          file.getInt(at) != 0
              ? text(file, at, SHORT_NAME)
              : text(file, strings + Integer.toUnsignedLong(file.getInt(at + 4)), LONGEST_NAME);
      // Names that start with a dot are those of sections and of compilers' own labels.
      if ((kind == EXTERNAL || kind == STATIC || kind == LABEL) && !name.startsWith(".")) {
        int value = file.getInt(at + VALUE);
        if (file.getShort(at + SECTION) == ABSOLUTE) {
          layout.constants.put(name, (long) value);
        } else if (file.getShort(at + SECTION) > 0 && value >= 0 && value < memorySize) {
          layout.names.putIfAbsent(name, new Layout.Name(value, 0));
        }
      }
    }
    layout.complete = !layout.names.isEmpty();
    return layout;
  }

  private static String text(ByteBuffer file, long start, int longest) {
    int from = (int) Math.min(start, file.limit());
    int length = 0;
    while (length < longest && from + length < file.limit() && file.get(from + length) != 0) {
      length++;
    }
    return ISO_8859_1.decode(file.slice(from, length)).toString();
  }
}
