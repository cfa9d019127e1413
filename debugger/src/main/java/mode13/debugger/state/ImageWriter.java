package mode13.debugger.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import mode13.debugger.state.Image.Data;

/** Writes images as tagged values, for {@link ImageReader}. */
public final class ImageWriter {
  static final int NOTHING = 0;
  static final int SCALAR = 1;
  static final int TEXT = 2;
  static final int STRUCT = 3;
  static final int SEQUENCE = 4;
  static final int DATA = 5;

  private final DataOutputStream out;

  public ImageWriter(OutputStream out) {
    this.out = new DataOutputStream(out);
  }

  public void write(Image image) throws IOException {
    switch (image) {
      case Image.Nothing _ -> out.write(NOTHING);
      case Image.Scalar(long value) -> {
        out.write(SCALAR);
        out.writeLong(value);
      }
      case Image.Text(String text) -> {
        out.write(TEXT);
        writeText(text);
      }
      case Image.Struct(String variant, var fields) -> {
        out.write(STRUCT);
        writeText(variant);
        out.writeInt(fields.size());
        for (var field : fields.entrySet()) {
          writeText(field.getKey());
          write(field.getValue());
        }
      }
      case Image.Sequence(boolean sorted, var items) -> {
        out.write(SEQUENCE);
        out.writeBoolean(sorted);
        out.writeInt(items.size());
        for (Image item : items) {
          write(item);
        }
      }
      case Data data -> writeData(data);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Every chunk that was never written is this one.
  private void writeData(Data data) throws IOException {
    out.write(DATA);
    out.writeInt(data.length());
    for (int i = 0; i < data.chunks().length; i++) {
      boolean stored = data.chunks()[i] != Data.ZEROS;
      out.writeBoolean(stored);
      out.write(data.chunks()[i], 0, stored ? data.lengthOf(i) : 0);
    }
  }

  private void writeText(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }
}
