package mode13.dos.kernel;

import java.util.Arrays;
import java.util.List;
import mode13.cpu.Memory;
import mode13.dos.core.Caller;
import mode13.dos.core.Psp;
import mode13.dos.files.FileSystem;
import mode13.dos.host.DosError;
import mode13.dos.host.DosException;
import mode13.dos.host.Entry;
import mode13.dos.host.Names;

/** A program file, read and checked: a COM image or an MZ executable. */
final class ProgramImage {
  /** The most that fits one segment together with a PSP and a word of stack. */
  static final int MAX_COM_SIZE = 0x10000 - Psp.SIZE - 2;

  private static final int FIRST_READ = 0x10000;
  private static final int PAGE = 512;

  // The MZ header.
  private static final int LAST_PAGE_BYTES = 0x02;
  private static final int PAGES = 0x04;
  private static final int RELOCATION_COUNT = 0x06;
  private static final int HEADER_PARAGRAPHS = 0x08;
  private static final int MIN_EXTRA = 0x0A;
  private static final int MAX_EXTRA = 0x0C;
  private static final int STACK_SEGMENT = 0x0E;
  private static final int STACK_OFFSET = 0x10;
  private static final int ENTRY_OFFSET = 0x14;
  private static final int ENTRY_SEGMENT = 0x16;
  private static final int RELOCATIONS = 0x18;
  private static final int HEADER_SIZE = 0x1A;
  private static final int NEW_HEADER = 0x3C;

  /** DOS ignores the size of the last page, and some linkers overstate it by a few bytes. */
  private static final int SIZE_TOLERANCE = 15;

  private final Entry file;
  private final byte[] bytes;
  private final boolean converted;

  private ProgramImage(Entry file, byte[] bytes, boolean converted) {
    this.file = file;
    this.bytes = bytes;
    this.converted = converted;
  }

  static ProgramImage read(FileSystem files, Entry file, List<ProgramFormat> formats) {
    byte[] start = files.read(file, 0, FIRST_READ);
    for (ProgramFormat format : formats) {
      byte[] image = format.image(file, start);
      if (image != null) {
        return new ProgramImage(file, image, true).checked();
      }
    }
    var image = new ProgramImage(file, start, false);
    if (start.length == FIRST_READ) {
      long wanted =
          image.isExe() ? Math.max(image.pagesEnd(), image.relocationsEnd()) : file.size();
      int length = Math.clamp(wanted, FIRST_READ, 2 * Memory.MEGABYTE);
      image = new ProgramImage(file, files.read(file, 0, length), false);
    }
    return image.checked();
  }

  Entry file() {
    return file;
  }

  boolean isExe() {
    return word(0) == ('M' | 'Z' << 8) || word(0) == ('Z' | 'M' << 8);
  }

  /** Refuses, for the user's sake, what DOS would load and then crash on. */
  void requireSound() {
    if (isExe()) {
      int lastPage = word(LAST_PAGE_BYTES) % PAGE;
      int size = pagesEnd() - PAGE + lastPage;
      if (lastPage > 0 && bytes.length + SIZE_TOLERANCE < size) {
        throw cutShort();
      }
      if (isWindowsStub()) {
        throw badFormat("it is a Windows program, not a DOS program");
      }
    } else if (!converted && !Names.extension(file.alias()).equals("COM")
        || Names.decode(Arrays.copyOf(bytes, 4)).equals("\177ELF")) {
      throw badFormat("it is not a DOS program");
    }
  }

  /** The size of the image in memory. DOS counts an EXE's in whole pages. */
  int paragraphs() {
    return isExe() ? (pagesEnd() - imageStart()) / 16 : Math.ceilDiv(bytes.length, 16);
  }

  /** The least memory that the process needs, PSP included, in paragraphs. */
  int minimum() {
    if (!isExe() && bytes.length > MAX_COM_SIZE) {
      throw new DosException(DosError.NOT_ENOUGH_MEMORY, "it is too big for a COM program");
    }
    return Psp.PARAGRAPHS + paragraphs() + (isExe() ? word(MIN_EXTRA) : 0);
  }

  int maximum() {
    return isExe() && word(MAX_EXTRA) != 0
        ? Math.max(minimum(), Psp.PARAGRAPHS + paragraphs() + word(MAX_EXTRA))
        : Integer.MAX_VALUE;
  }

  /** Whether the image goes at the top of the process's memory. */
  boolean loadsHigh() {
    return isExe() && word(MIN_EXTRA) == 0 && word(MAX_EXTRA) == 0;
  }

  /** EXEPACK's unpacker, signed "RB" just before its entry, needs addresses to wrap at 1 MB. */
  boolean isExepacked() {
    int entry = imageStart() + word(ENTRY_SEGMENT) * 16 + word(ENTRY_OFFSET);
    return isExe() && word(entry - 2) == ('R' | 'B' << 8);
  }

  int entry(int loadSegment) {
    return Caller.far(loadSegment + word(ENTRY_SEGMENT), word(ENTRY_OFFSET));
  }

  int stack(int loadSegment) {
    return Caller.far(loadSegment + word(STACK_SEGMENT), word(STACK_OFFSET));
  }

  void copyTo(Memory memory, int segment, int relocation) {
    if (!isExe()) {
      memory.writeBytes(segment * 16, bytes);
      return;
    }
    int length = Math.min(bytes.length, pagesEnd()) - imageStart();
    memory.writeBytes(segment * 16, bytes, imageStart(), length);
    for (int at = word(RELOCATIONS); at < relocationsEnd(); at += 4) {
      int address = (segment + word(at + 2) & 0xFFFF) * 16 + word(at);
      memory.write16(address, memory.read16(address) + relocation);
    }
  }

  private ProgramImage checked() {
    if (bytes.length == 0) {
      throw badFormat("it is empty");
    }
    if (isExe()) {
      long size = converted ? bytes.length : file.size();
      if (size < HEADER_SIZE || size <= pagesEnd() - PAGE || size < relocationsEnd()) {
        throw cutShort();
      }
      if (imageStart() > Math.min(bytes.length, pagesEnd())) {
        throw size < imageStart() ? cutShort() : badFormat("its EXE header is damaged");
      }
    }
    return this;
  }

  /** A stub that only says that the program behind it needs Windows. */
  private boolean isWindowsStub() {
    int header = word(NEW_HEADER);
    if (word(header) != ('P' | 'E' << 8) && word(header) != ('N' | 'E' << 8)) {
      return false;
    }
    String stub = Names.decode(Arrays.copyOf(bytes, Math.min(header, 2 * PAGE)));
    return stub.contains("This program") && (stub.contains("DOS mode") || stub.contains("Win"));
  }

  private int imageStart() {
    return word(HEADER_PARAGRAPHS) * 16;
  }

  /** DOS uses only eleven bits of the page count. */
  private int pagesEnd() {
    return (word(PAGES) & 0x7FF) * PAGE;
  }

  private int relocationsEnd() {
    return word(RELOCATION_COUNT) == 0 ? 0 : word(RELOCATIONS) + 4 * word(RELOCATION_COUNT);
  }

  private int word(int at) {
    return at >= 0 && at + 1 < bytes.length ? bytes[at] & 0xFF | (bytes[at + 1] & 0xFF) << 8 : 0;
  }

  private static DosException cutShort() {
    return badFormat("it is cut short");
  }

  private static DosException badFormat(String reason) {
    return new DosException(DosError.BAD_FORMAT, reason);
  }
}
