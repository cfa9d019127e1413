package mode13.debugger.link;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.List;

/** A cursor over the fields of one record of an object file. */
final class OmfRecord {
  private static final int HEADER_SIZE = 3;

  private final byte[] file;
  private final int type;
  private int at;

  /** Where the checksum is. */
  private final int end;

  OmfRecord(byte[] file, int start) throws LinkException {
    if (start + HEADER_SIZE > file.length) {
      throw LinkException.damaged();
    }
    this.file = file;
    type = file[start] & 0xFF;
    at = start + HEADER_SIZE;
    end = at + (file[start + 1] & 0xFF | (file[start + 2] & 0xFF) << 8) - 1;
    if (end < at || end >= file.length) {
      throw LinkException.damaged();
    }
  }

  /** The same for a record's 16-bit and 32-bit forms. */
  int type() {
    return type & ~1;
  }

  int nextRecord() {
    return end + 1;
  }

  boolean hasMore() {
    return at < end;
  }

  int octet() throws LinkException {
    return bytes(1)[0] & 0xFF;
  }

  int word() throws LinkException {
    return octet() | octet() << 8;
  }

  /** An offset or a length, which has 32 bits in a record of an odd type. */
  int offset() throws LinkException {
    return (type & 1) == 0 ? word() : word() | word() << 16;
  }

  int index() throws LinkException {
    int first = octet();
    return first < 0x80 ? first : (first & 0x7F) << 8 | octet();
  }

  /** What the next index names, counting from 1. */
  <T> T itemOf(List<T> items) throws LinkException {
    return item(items, index());
  }

  static <T> T item(List<T> items, int index) throws LinkException {
    if (index < 1 || index > items.size()) {
      throw LinkException.damaged();
    }
    return items.get(index - 1);
  }

  String name() throws LinkException {
    return new String(bytes(octet()), ISO_8859_1);
  }

  byte[] rest() throws LinkException {
    return bytes(end - at);
  }

  private byte[] bytes(int count) throws LinkException {
    if (count > end - at) {
      throw LinkException.damaged();
    }
    at += count;
    return Arrays.copyOfRange(file, at - count, at);
  }
}
