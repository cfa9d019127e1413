package mode13.debugger.symbols;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import mode13.dos.course.Coff;
import mode13.dos.host.DosException;

/** A program's bytes as they lie in memory once it is loaded, before relocation. */
public final class Image {
  public enum Format {
    COM,
    EXE,
    COFF
  }

  /** What {@link #byteAt} gives outside the image. */
  static final int NO_BYTE = -1;

  static final int COM_ORIGIN = 0x100;

  private static final int MZ = 0x5A4D;
  private static final int MZ_HEADER_SIZE = 0x1A;
  private static final int LAST_PAGE_BYTES = 0x02;
  private static final int PAGES = 0x04;
  private static final int HEADER_PARAGRAPHS = 0x08;
  private static final int ENTRY_OFFSET = 0x14;
  private static final int ENTRY_SEGMENT = 0x16;
  private static final int PAGE = 512;

  private static final int LARGEST_COFF = 64 << 20;

  private final Format format;
  private final byte[] bytes;
  private final int headerSize;
  private final int entry;
  private final Layout symbols;

  private Image(Format format, byte[] bytes, int headerSize, int entry, Layout symbols) {
    this.format = format;
    this.bytes = bytes;
    this.headerSize = headerSize;
    this.entry = entry;
    this.symbols = symbols;
  }

  /** Of a COM file, an EXE, or a COFF program with or without its stub. */
  public static Image of(byte[] file) {
    ByteBuffer header = view(file);
    if (file.length < MZ_HEADER_SIZE || header.getChar(0) != MZ) {
      return ofCoff(file, new Image(Format.COM, file, 0, 0, new Layout()));
    }
    int unused = -header.getChar(LAST_PAGE_BYTES) & PAGE - 1;
    int end = Math.clamp(header.getChar(PAGES) * PAGE - (long) unused, 0, file.length);
    int start = Math.min(header.getChar(HEADER_PARAGRAPHS) * 16, file.length);
    int entry = header.getShort(ENTRY_SEGMENT) * 16 + header.getChar(ENTRY_OFFSET);
    byte[] body = Arrays.copyOfRange(file, start, file.length);
    return ofCoff(
        Arrays.copyOfRange(file, end, file.length),
        new Image(Format.EXE, body, start, entry, new Layout()));
  }

  private static Image ofCoff(byte[] file, Image otherwise) {
    if (!Coff.isCoff(file)) {
      return otherwise;
    }
    Coff coff;
    try {
      coff = Coff.parse(file, file.length);
    } catch (DosException _) {
      return otherwise;
    }
    int size = coff.sections().stream().mapToInt(s -> s.address() + s.size()).max().orElse(0);
    if (size > LARGEST_COFF) {
      return otherwise;
    }
    byte[] bytes = new byte[size];
    for (Coff.Section section : coff.sections()) {
      System.arraycopy(file, section.fileOffset(), bytes, section.address(), section.size());
    }
    Layout symbols = CoffSymbols.read(view(file), coff.memorySize());
    return new Image(Format.COFF, bytes, 0, coff.entry(), symbols);
  }

  public Format format() {
    return format;
  }

  int size() {
    return bytes.length;
  }

  /** How much of the file comes before the image. */
  int headerSize() {
    return headerSize;
  }

  int entry() {
    return entry;
  }

  /** The file's own symbol table. */
  Layout symbols() {
    return symbols;
  }

  int byteAt(int position) {
    return position >= 0 && position < bytes.length ? bytes[position] & 0xFF : NO_BYTE;
  }

  boolean holds(int position, byte[] wanted) {
    return position >= 0
        && position <= bytes.length - wanted.length
        && Arrays.equals(bytes, position, position + wanted.length, wanted, 0, wanted.length);
  }

  private static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
