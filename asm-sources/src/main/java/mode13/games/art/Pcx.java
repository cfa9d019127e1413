package mode13.games.art;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** ZSoft's PCX format, version 5, with one plane of 256 colours. */
public final class Pcx {
  private static final int HEADER_SIZE = 128;
  private static final int RUN_FLAG = 0xC0;
  private static final int LONGEST_RUN = 63;
  private static final int PALETTE_MARK = 12;

  private Pcx() {}

  /** Encodes an indexed image. */
  public static byte[] encode(BufferedImage image) {
    int bytesPerLine = image.getWidth() + 1 & ~1;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(header(image, bytesPerLine));
    for (int y = 0; y < image.getHeight(); y++) {
      writeRuns(out, image.getRaster().getPixels(0, y, image.getWidth(), 1, new int[bytesPerLine]));
    }
    out.write(PALETTE_MARK);
    for (int i = 0; i < 256; i++) {
      int rgb = image.getColorModel().getRGB(i);
      out.write(Colours.red(rgb));
      out.write(Colours.green(rgb));
      out.write(Colours.blue(rgb));
    }
    return out.toByteArray();
  }

  private static byte[] header(BufferedImage image, int bytesPerLine) {
    ByteBuffer header = ByteBuffer.allocate(HEADER_SIZE).order(ByteOrder.LITTLE_ENDIAN);
    header.put(new byte[] {10, 5, 1, 8}); // maker, version, run-length coding, bits per pixel
    header.putShort(8, (short) (image.getWidth() - 1));
    header.putShort(10, (short) (image.getHeight() - 1));
    header.put(65, (byte) 1); // planes
    header.putShort(66, (short) bytesPerLine);
    header.putShort(68, (short) 1); // a colour palette, not greys
    return header.array();
  }

  private static void writeRuns(ByteArrayOutputStream out, int[] line) {
    int x = 0;
    while (x < line.length) {
      int run = 1;
      while (run < LONGEST_RUN && x + run < line.length && line[x + run] == line[x]) {
        run++;
      }
      if (run > 1 || line[x] >= RUN_FLAG) {
        out.write(RUN_FLAG | run);
      }
      out.write(line[x]);
      x += run;
    }
  }
}
