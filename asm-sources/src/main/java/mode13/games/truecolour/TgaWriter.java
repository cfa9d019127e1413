package mode13.games.truecolour;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mode13.games.AssetFolder;
import mode13.games.art.Picture;

/** Writes the 32-bit games' pictures, in the form that {@code pm32/image.inc} loads. */
public record TgaWriter(AssetFolder out) {
  private static final int HEADER_SIZE = 18;
  private static final byte TRUE_COLOUR = 2;
  private static final byte TOP_ROW_FIRST_WITH_ALPHA = 0x28;

  public void still(String name, Picture picture) throws IOException {
    write(name, List.of(picture));
  }

  /** Stacks frames of one size, which are painted in parallel. */
  public void frames(String name, int count, IntFunction<Picture> frame) throws IOException {
    write(name, IntStream.range(0, count).parallel().mapToObj(frame).toList());
  }

  private void write(String name, List<Picture> frames) throws IOException {
    int width = frames.getFirst().width();
    int height = frames.getFirst().height() * frames.size();
    ByteBuffer file = ByteBuffer.allocate(HEADER_SIZE + 1 + 4 * width * height);
    file.order(ByteOrder.LITTLE_ENDIAN).put(0, (byte) 1).put(2, TRUE_COLOUR).position(12);
    file.putShort((short) width).putShort((short) height);
    file.put((byte) Integer.SIZE).put(TOP_ROW_FIRST_WITH_ALPHA).put((byte) frames.size());
    for (Picture frame : frames) {
      for (int y = 0; y < frame.height(); y++) {
        for (int x = 0; x < width; x++) {
          file.putInt(frame.pixel(x, y));
        }
      }
    }
    out.bytes(name + ".TGA", file.array());
  }
}
