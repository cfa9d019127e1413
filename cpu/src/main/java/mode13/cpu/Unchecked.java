package mode13.cpu;

import java.nio.ByteOrder;
import jdk.internal.misc.Unsafe;

/**
 * Reaches into arrays with no check of the index, through the JDK's Unsafe. Where the JVM does not
 * export that, and under assertions, the accesses are ordinary ones.
 */
public final class Unchecked {
  /** Whether the JVM lets mode13 use Unsafe. */
  public static final boolean AVAILABLE =
      Object.class.getModule().isExported("jdk.internal.misc", Unchecked.class.getModule())
          && ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;

  private static final boolean USED = AVAILABLE && !Unchecked.class.desiredAssertionStatus();

  private Unchecked() {}

  /** The JDK's Unsafe, for generated code. It needs {@link #AVAILABLE}, as does the next. */
  public static Object unsafe() {
    return Jdk.UNSAFE;
  }

  /** What Unsafe takes as the offset of an array's first byte. */
  public static long byteBase() {
    return Jdk.BYTES;
  }

  public static int get(int[] array, long index) {
    return USED ? Jdk.UNSAFE.getInt(array, Jdk.INTS + 4 * index) : array[(int) index];
  }

  public static void set(int[] array, long index, int value) {
    if (USED) {
      Jdk.UNSAFE.putInt(array, Jdk.INTS + 4 * index, value);
    } else {
      array[(int) index] = value;
    }
  }

  /** One byte of an element, signed. The lowest is 0. */
  public static int getByte(int[] array, long index, int number) {
    return USED
        ? Jdk.UNSAFE.getByte(array, Jdk.INTS + 4 * index + number)
        : (byte) (array[(int) index] >> Byte.SIZE * number);
  }

  /** As {@link Bytes#get}. */
  public static int get(byte[] bytes, int at, int size) {
    if (!USED) {
      return Bytes.get(bytes, at, size);
    }
    long offset = Jdk.BYTES + at;
    return size == 2
        ? Jdk.UNSAFE.getChar(bytes, offset)
        : size == 1 ? Jdk.UNSAFE.getByte(bytes, offset) & 0xFF : Jdk.UNSAFE.getInt(bytes, offset);
  }

  /** As {@link Bytes#put}. */
  public static void put(byte[] bytes, int at, int size, int value) {
    if (!USED) {
      Bytes.put(bytes, at, size, value);
    } else if (size == 2) {
      Jdk.UNSAFE.putChar(bytes, Jdk.BYTES + at, (char) value);
    } else if (size == 1) {
      Jdk.UNSAFE.putByte(bytes, Jdk.BYTES + at, (byte) value);
    } else {
      Jdk.UNSAFE.putInt(bytes, Jdk.BYTES + at, value);
    }
  }

  private static final class Jdk {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
    static final long BYTES = UNSAFE.arrayBaseOffset(byte[].class);
    static final long INTS = UNSAFE.arrayBaseOffset(int[].class);
  }
}
