package mode13.debugger.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mode13.debugger.state.Image.Data;

/** Reads what {@link ImageWriter} wrote, and trusts no size in it. */
public final class ImageReader {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_TEXT = 16 << 20;

  /** All the images of a file: the largest machine, and the longest recording. */
  private static final long MAX_BYTES = 768 << 20;

  private static final int BYTES_PER_VALUE = 32;

  private final DataInputStream in;
  private long bytesLeft = MAX_BYTES;
  private boolean sawNothing;

  ImageReader(InputStream in) {
    this.in = new DataInputStream(in);
  }

  public Image read() throws IOException {
    return read(0);
  }

  /** Reads an image, and makes the object that it must describe, which holds no null. */
  public <T> T read(Class<T> type) throws IOException {
    sawNothing = false;
    T value = type.cast(read().toObject(type));
    if (value == null || sawNothing) {
      throw damaged();
    }
    return value;
  }

  private Image read(int depth) throws IOException {
    spend(BYTES_PER_VALUE);
    if (depth > MAX_DEPTH) {
      throw damaged();
    }
    return switch (in.readUnsignedByte()) {
      case ImageWriter.NOTHING -> {
        sawNothing = true;
        yield Image.Nothing.NULL;
      }
      case ImageWriter.SCALAR -> new Image.Scalar(in.readLong());
      case ImageWriter.TEXT -> new Image.Text(readText());
      case ImageWriter.STRUCT -> readStruct(depth);
      case ImageWriter.SEQUENCE -> readSequence(depth);
      case ImageWriter.DATA -> readData();
      default -> throw damaged();
    };
  }

  private Image readStruct(int depth) throws IOException {
    String variant = readText();
    Map<String, Image> fields = new LinkedHashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      fields.put(readText(), read(depth + 1));
    }
    return new Image.Struct(variant, fields);
  }

  private Image readSequence(int depth) throws IOException {
    boolean sorted = in.readBoolean();
    List<Image> items = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      items.add(read(depth + 1));
    }
    return new Image.Sequence(sorted, items);
  }

  private Image readData() throws IOException {
    int length = spend(in.readInt());
    var data = new Data(length, new byte[Data.chunksFor(length)][]);
    for (int i = 0; i < data.chunks().length; i++) {
      data.chunks()[i] = in.readBoolean() ? readBytes(data.lengthOf(i)) : Data.ZEROS;
    }
    return data;
  }

  private String readText() throws IOException {
    int length = spend(in.readInt());
    if (length > MAX_TEXT) {
      throw damaged();
    }
    return new String(readBytes(length), UTF_8);
  }

  private byte[] readBytes(int length) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return bytes;
  }

  private int spend(int bytes) throws IOException {
    bytesLeft -= bytes;
    if (bytes < 0 || bytesLeft < 0) {
      throw damaged();
    }
    return bytes;
  }

  private static IOException damaged() {
    return new IOException("it is damaged");
  }
}
