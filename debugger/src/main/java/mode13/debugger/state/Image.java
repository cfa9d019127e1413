package mode13.debugger.state;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable copy of some state. It names fields but no classes: the declared type of a field
 * decides what is made for it, so a file cannot have anything else instantiated.
 */
public sealed interface Image {
  /** A null reference. */
  enum Nothing implements Image {
    NULL
  }

  /** Any primitive. A floating-point one is given by its bits. */
  record Scalar(long value) implements Image {}

  /** A string, or the name of an enum's constant. */
  record Text(String value) implements Image {}

  /** An object. The variant is its simple name, which picks among the kinds of a sealed type. */
  record Struct(String variant, Map<String, Image> fields) implements Image {}

  /** An array of objects or a collection; or a map, with keys and values in turn. */
  record Sequence(boolean sorted, List<Image> items) implements Image {}

  /** The bytes of an array of primitives, in chunks that images share while they are unchanged. */
  @SuppressWarnings(
      "ArrayRecordComponent") // Nothing changes a chunk, and they are compared as such.
  record Data(int length, byte[][] chunks) implements Image {
    static final int CHUNK = 1 << 13;
    static final byte[] ZEROS = new byte[CHUNK];

    static int chunksFor(int length) {
      return Math.ceilDiv(length, CHUNK);
    }

    /** A last chunk may hold more than this. */
    int lengthOf(int chunk) {
      return Math.min(CHUNK, length - chunk * CHUNK);
    }

    byte[] bytes() {
      byte[] bytes = new byte[length];
      for (int i = 0; i < chunks.length; i++) {
        System.arraycopy(chunks[i], 0, bytes, i * CHUNK, lengthOf(i));
      }
      return bytes;
    }
  }

  /** Copies an object, with all that its fields hold unless they are transient. */
  static Image of(@Nullable Object value) {
    return Capture.of(value, Nothing.NULL);
  }

  /**
   * Makes a new object from this image.
   *
   * @throws Mismatch if the image is not one of that type
   */
  default @Nullable Object toObject(Type type) {
    return new Restoration(null).make(this, type);
  }
}
