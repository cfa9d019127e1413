package mode13.devices.vga;

import mode13.cpu.Bytes;

/** Draws one frame of an extended mode. */
final class SvgaRenderer {
  private final Vga vga;
  private final SvgaMode mode;
  private final LineState state;

  /** One line of the frame buffer, with room to read its last pixel as an int. */
  private final byte[] bytes;

  /** A planar line before panning. */
  private final int[] line;

  SvgaRenderer(Vga vga, SvgaMode mode) {
    this.vga = vga;
    this.mode = mode;
    state = new LineState(vga, !mode.isPlanar());
    bytes = new byte[mode.pitch() + Integer.BYTES];
    line = new int[mode.width() + 8];
  }

  void draw(Frame frame) {
    Svga svga = vga.svga();
    int start = svga.displayedStart();
    for (int y = 0; y < mode.height(); y++) {
      state.advanceTo(y * vga.beam().displayedLines() / mode.height());
      int address = (start >>> 3) + y * svga.pitch();
      if (mode.isPlanar()) {
        drawPlanar(address);
        System.arraycopy(line, start & 7, frame.pixels(), y * mode.width(), mode.width());
      } else {
        svga.readLine(address, bytes, mode.pitch());
        drawPacked(frame.pixels(), y * mode.width());
      }
    }
  }

  private void drawPlanar(int address) {
    for (int at = 0; at + 8 <= line.length; at += 8) {
      ShiftRegisters.planar(vga.memory().cell(address + at / 8), state.rgb(), line, at);
    }
  }

  private void drawPacked(int[] pixels, int at) {
    int width = mode.width();
    int[] rgb = state.rgb();
    switch (mode.depth()) {
      case 8 -> {
        for (int x = 0; x < width; x++) {
          pixels[at + x] = rgb[bytes[x] & 0xFF];
        }
      }
      case 15 -> {
        for (int x = 0; x < width; x++) {
          pixels[at + x] = from555(Bytes.get16(bytes, 2 * x));
        }
      }
      case 16 -> {
        for (int x = 0; x < width; x++) {
          pixels[at + x] = from565(Bytes.get16(bytes, 2 * x));
        }
      }
      default -> {
        int size = mode.depth() / 8;
        for (int x = 0; x < width; x++) {
          pixels[at + x] = Bytes.get32(bytes, size * x) & 0xFFFFFF;
        }
      }
    }
  }

  // Each component's top bits are repeated below it, so that white is FFFFFFh.

  private static int from555(int pixel) {
    int rgb = (pixel & 0x7C00) << 9 | (pixel & 0x03E0) << 6 | (pixel & 0x1F) << 3;
    return rgb | rgb >> 5 & 0x070707;
  }

  private static int from565(int pixel) {
    int rgb = (pixel & 0xF800) << 8 | (pixel & 0x07E0) << 5 | (pixel & 0x1F) << 3;
    return rgb | rgb >> 5 & 0x070007 | rgb >> 6 & 0x000300;
  }
}
