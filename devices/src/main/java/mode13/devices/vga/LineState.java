package mode13.devices.vga;

/** The colours, panning and offset that hold on the line being drawn, raster effects included. */
final class LineState {
  private final AttributeController attributes;
  private final Dac dac;
  private final int[] items = new int[RasterLog.ITEMS];
  private final int[] rgb = new int[Dac.SIZE];
  private final RasterLog.Playback playback;
  private final boolean skipsPalette;

  /** Pixels of eight bits go straight to the DAC, and those of four through the palette first. */
  LineState(Vga vga, boolean skipsPalette) {
    this.skipsPalette = skipsPalette;
    attributes = vga.attributes;
    dac = vga.dac();
    for (int i = 0; i < Dac.SIZE; i++) {
      items[RasterLog.DAC + i] = dac.entry(i);
    }
    for (int i = 0; i < AttributeController.COUNT; i++) {
      items[RasterLog.ATTRIBUTE + i] = attributes.get(i);
    }
    items[RasterLog.OFFSET] = vga.crtc.get(Crtc.OFFSET);
    playback = vga.log.play(items);
    lookUp();
  }

  /** Indexed by pixel value. {@link #advanceTo} changes it in place. */
  int[] rgb() {
    return rgb;
  }

  void advanceTo(int line) {
    if (playback.advanceTo(line)) {
      lookUp();
    }
  }

  int border() {
    return dacColor(attribute(AttributeController.OVERSCAN_COLOR));
  }

  int pelPanning() {
    return attribute(AttributeController.PEL_PANNING) & 0x0F;
  }

  int offset() {
    return items[RasterLog.OFFSET];
  }

  private void lookUp() {
    int count = skipsPalette ? Dac.SIZE : AttributeController.PALETTE_SIZE;
    for (int pixel = 0; pixel < count; pixel++) {
      rgb[pixel] = dacColor(skipsPalette ? pixel : throughPalette(pixel));
    }
  }

  private int throughPalette(int pixel) {
    int value = attribute(pixel & attribute(AttributeController.COLOR_PLANE_ENABLE));
    return attributes.dacIndex(value, attribute(AttributeController.COLOR_SELECT));
  }

  private int dacColor(int index) {
    return dac.toRgb(items[RasterLog.DAC + (index & dac.pelMask())]);
  }

  private int attribute(int register) {
    return items[RasterLog.ATTRIBUTE + register];
  }
}
