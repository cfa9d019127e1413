package mode13.cpu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Little-endian values in a byte array. Reads are zero-extended. Generated code calls these by
 * name.
 */
public final class Bytes {
  private static final VarHandle SHORT = view(short[].class);
  private static final VarHandle INT = view(int[].class);
  private static final VarHandle LONG = view(long[].class);

  private Bytes() {}

  public static int get16(byte[] bytes, int at) {
    return (short) SHORT.get(bytes, at) & 0xFFFF;
  }

  public static int get32(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  public static long get64(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }

  public static void put16(byte[] bytes, int at, int value) {
    SHORT.set(bytes, at, (short) value);
  }

  public static void put32(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  public static void put64(byte[] bytes, int at, long value) {
    LONG.set(bytes, at, value);
  }

  /** Reads 1, 2 or 4 bytes. Single bytes beat a VarHandle until the host's compiler has run. */
  public static int get(byte[] bytes, int at, int size) {
    if (size == 1) {
      return bytes[at] & 0xFF;
    }
    int low = bytes[at] & 0xFF | (bytes[at + 1] & 0xFF) << 8;
    return size == 2 ? low : low | (bytes[at + 2] & 0xFF) << 16 | bytes[at + 3] << 24;
  }

  /** Writes 1, 2 or 4 bytes. */
  public static void put(byte[] bytes, int at, int size, int value) {
    bytes[at] = (byte) value;
    if (size > 1) {
      bytes[at + 1] = (byte) (value >> 8);
      if (size > 2) {
        bytes[at + 2] = (byte) (value >> 16);
        bytes[at + 3] = (byte) (value >> 24);
      }
    }
  }

  /** Fills a whole number of elements, at least one, of 1, 2 or 4 bytes. */
  public static void fill(byte[] bytes, int at, int length, int size, int value) {
    if (((value ^ value >>> 8) & (1 << 8 * (size - 1)) - 1) == 0) {
      Arrays.fill(bytes, at, at + length, (byte) value);
      return;
    }
    put(bytes, at, size, value);
    for (int done = size; done < length; done *= 2) {
      System.arraycopy(bytes, at, bytes, at + done, Math.min(done, length - done));
    }
  }

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }
}
