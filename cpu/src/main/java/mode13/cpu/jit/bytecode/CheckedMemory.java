package mode13.cpu.jit.bytecode;

import mode13.cpu.Bytes;
import mode13.cpu.Memory;
import mode13.cpu.SegmentWindow;
import mode13.cpu.Unchecked;

/**
 * Takes the place of the JDK's Unsafe in generated code, with the same methods, and throws where
 * that would silently touch the wrong memory.
 */
public final class CheckedMemory {
  private final Memory memory;

  public CheckedMemory(Memory memory) {
    this.memory = memory;
  }

  /** Checks an access that the compiler has found to need no check of its segment's window. */
  public static void requireInWindow(SegmentWindow window, int linear, int size, boolean write) {
    if (!SegmentWindow.holds(
        linear, size, window.start, write ? window.writeSpan : window.readSpan)) {
      throw wrong("outside its segment's window", linear, size);
    }
  }

  public byte getByte(Object array, long offset) {
    return (byte) get(array, offset, Byte.BYTES);
  }

  public char getChar(Object array, long offset) {
    return (char) get(array, offset, Character.BYTES);
  }

  public int getInt(Object array, long offset) {
    return (int) get(array, offset, Integer.BYTES);
  }

  public long getLong(Object array, long offset) {
    return get(array, offset, Long.BYTES);
  }

  public void putByte(Object array, long offset, byte value) {
    put(array, offset, Byte.BYTES, value);
  }

  public void putChar(Object array, long offset, char value) {
    put(array, offset, Character.BYTES, value);
  }

  public void putInt(Object array, long offset, int value) {
    put(array, offset, Integer.BYTES, value);
  }

  public void putLong(Object array, long offset, long value) {
    put(array, offset, Long.BYTES, value);
  }

  @SuppressWarnings("ReferenceEquality")
  public void requireWritable(byte[] array, int at, int size) {
    if (array == memory.plainBytes()
        && (!memory.isPlain(at, size) || memory.guards().hits(at, size))) {
      throw wrong("to code, ROM, a device or a watch", at, size);
    }
  }

  private static long get(Object array, long offset, int size) {
    byte[] bytes = (byte[]) array;
    int at = index(bytes, offset, size);
    return size == Long.BYTES ? Bytes.get64(bytes, at) : Bytes.get(bytes, at, size);
  }

  private void put(Object array, long offset, int size, long value) {
    byte[] bytes = (byte[]) array;
    int at = index(bytes, offset, size);
    requireWritable(bytes, at, size);
    if (size == Long.BYTES) {
      Bytes.put64(bytes, at, value);
    } else {
      Bytes.put(bytes, at, size, (int) value);
    }
  }

  private static int index(byte[] array, long offset, int size) {
    long at = offset - Unchecked.byteBase();
    if (at < 0 || at > array.length - size) {
      throw wrong("outside its array", at, size);
    }
    return (int) at;
  }

  private static IllegalStateException wrong(String how, long at, long size) {
    return new IllegalStateException(
        "compiled code made an access %s: %d bytes at %Xh".formatted(how, size, at));
  }
}
