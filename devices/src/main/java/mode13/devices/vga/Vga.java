package mode13.devices.vga;

import java.util.Arrays;
import mode13.cpu.Memory;
import mode13.cpu.Stateful;
import mode13.devices.Clock;
import mode13.devices.PortDevice;
import mode13.devices.Ports;
import org.jspecify.annotations.Nullable;

/** The video card: a VGA with a linear frame buffer and a hardware cursor added. */
public final class Vga implements PortDevice, Stateful {
  private static final int FIRST_PORT = 0x3B0;
  private static final int LAST_PORT = 0x3DF;
  private static final int COLOR_ADDRESSES = 0x01;
  private static final int SWITCH_SENSE = 0x10;

  final Sequencer sequencer = new Sequencer();
  final GraphicsController graphics = new GraphicsController();
  final Crtc crtc = new Crtc();
  final AttributeController attributes = new AttributeController();
  final RetraceLatch startAddress;
  final transient RasterLog log;

  private final transient Clock clock;
  private final Beam beam;
  private final Dac dac;
  private final Svga svga;
  private final VideoMemory memory;
  private final Sprite sprite = new Sprite();
  private int miscellaneous = COLOR_ADDRESSES;
  private int featureControl;

  public Vga(Memory ram, Clock clock, Ports ports) {
    this.clock = clock;
    beam = new Beam(clock, Timing.of(crtc, sequencer, 0));
    log = new RasterLog(beam);
    startAddress = new RetraceLatch(beam);
    dac = new Dac(log);
    svga = new Svga(ram, beam);
    memory = new VideoMemory(ram, sequencer, graphics, svga);
    ports.map(FIRST_PORT, LAST_PORT, this);
  }

  public Beam beam() {
    return beam;
  }

  public Dac dac() {
    return dac;
  }

  public Svga svga() {
    return svga;
  }

  public VideoMemory memory() {
    return memory;
  }

  public Sprite sprite() {
    return sprite;
  }

  public boolean isGraphics() {
    return attributes.isGraphics();
  }

  public int width() {
    SvgaMode mode = svga.mode();
    return mode == null ? VgaRenderer.width(this) : mode.width();
  }

  public int height() {
    SvgaMode mode = svga.mode();
    return mode == null ? VgaRenderer.height(this) : mode.height();
  }

  /** Draws what the monitor shows now. The guest cannot tell that this was called. */
  public void render(Frame frame) {
    frame.resize(width(), height());
    SvgaMode mode = svga.mode();
    if (sequencer.isScreenOff()) {
      Arrays.fill(frame.pixels(), 0);
    } else if (mode == null) {
      new VgaRenderer(this).draw(frame);
    } else {
      new SvgaRenderer(this, mode).draw(frame);
    }
    sprite.drawOver(frame);
  }

  public Frame render() {
    var frame = new Frame();
    render(frame);
    return frame;
  }

  /** The registers, laid out as {@link RegisterSet} says. Reading them here has no effect. */
  public byte[] registers() {
    byte[] set = new byte[RegisterSet.SIZE];
    save(sequencer, 1, set, RegisterSet.SEQUENCER, RegisterSet.MISCELLANEOUS);
    set[RegisterSet.MISCELLANEOUS] = (byte) miscellaneous;
    save(crtc, 0, set, RegisterSet.CRTC, RegisterSet.ATTRIBUTES);
    save(attributes, 0, set, RegisterSet.ATTRIBUTES, RegisterSet.GRAPHICS);
    save(graphics, 0, set, RegisterSet.GRAPHICS, RegisterSet.SIZE);
    return set;
  }

  /** Loads a whole {@link RegisterSet} in one step, with the extended mode if there is one. */
  public void setMode(byte[] set, @Nullable SvgaMode extended) {
    sequencer.set(Sequencer.RESET, 3);
    load(sequencer, 1, set, RegisterSet.SEQUENCER, RegisterSet.MISCELLANEOUS);
    miscellaneous = set[RegisterSet.MISCELLANEOUS] & 0xFF;
    load(crtc, 0, set, RegisterSet.CRTC, RegisterSet.ATTRIBUTES);
    load(attributes, 0, set, RegisterSet.ATTRIBUTES, RegisterSet.GRAPHICS);
    load(graphics, 0, set, RegisterSet.GRAPHICS, RegisterSet.SIZE);
    attributes.set(AttributeController.COLOR_SELECT, 0);
    attributes.select(AttributeController.PALETTE_ADDRESS_SOURCE);
    attributes.resetFlipFlop();
    svga.setMode(extended);
    memory.setExtended(extended != null && extended.isPlanar());
    startAddress.force(crtc.startAddress());
    memory.remap();
    retime();
    log.clear();
  }

  /** Where the text or picture starts, in counts of the CRTC's address counter. */
  public int startAddress() {
    return crtc.startAddress();
  }

  @Override
  public int in(int port) {
    return switch (decode(port)) {
      case VgaPort.STATUS -> readStatus();
      case VgaPort.ATTRIBUTE -> attributes.index();
      case VgaPort.ATTRIBUTE_READ -> attributes.get(attributes.register());
      case VgaPort.MISCELLANEOUS -> SWITCH_SENSE;
      case VgaPort.ENABLE -> 1;
      case VgaPort.SEQUENCER -> sequencer.index();
      case VgaPort.SEQUENCER + 1 -> sequencer.get(sequencer.index());
      case VgaPort.PEL_MASK -> dac.pelMask();
      case VgaPort.DAC_READ_INDEX -> dac.state();
      case VgaPort.DAC_WRITE_INDEX -> dac.writeIndex();
      case VgaPort.DAC_DATA -> dac.read();
      case VgaPort.FEATURE_READ -> featureControl;
      case VgaPort.MISCELLANEOUS_READ -> miscellaneous;
      case VgaPort.GRAPHICS -> graphics.index();
      case VgaPort.GRAPHICS + 1 -> graphics.get(graphics.index());
      case VgaPort.CRTC -> crtc.index();
      case VgaPort.CRTC + 1 ->
          isExtended(crtc.index()) ? svga.readRegister(crtc.index()) : crtc.get(crtc.index());
      default -> 0xFF;
    };
  }

  @Override
  public void out(int port, int value) {
    switch (decode(port)) {
      case VgaPort.ATTRIBUTE -> writeAttribute(value);
      case VgaPort.MISCELLANEOUS -> {
        miscellaneous = value;
        retime();
      }
      case VgaPort.SEQUENCER -> sequencer.select(value);
      case VgaPort.SEQUENCER + 1 -> writeSequencer(value);
      case VgaPort.PEL_MASK -> dac.setPelMask(value);
      case VgaPort.DAC_READ_INDEX -> dac.startReading(value);
      case VgaPort.DAC_WRITE_INDEX -> dac.startWriting(value);
      case VgaPort.DAC_DATA -> dac.write(value);
      case VgaPort.GRAPHICS -> graphics.select(value & 0x0F);
      case VgaPort.GRAPHICS + 1 -> {
        graphics.set(graphics.index(), value);
        memory.remap();
      }
      case VgaPort.CRTC -> crtc.select(value);
      case VgaPort.CRTC + 1 -> writeCrtc(value);
      case VgaPort.STATUS -> featureControl = value;
      default -> {}
    }
  }

  @Override
  public void restored() {
    memory.reconnect();
    beam.forgetStatus();
    log.clear();
  }

  /** In monochrome modes 3Bxh and 3Dxh change places. */
  private int decode(int port) {
    boolean moved = (miscellaneous & COLOR_ADDRESSES) == 0 && (port & 0x10) != 0;
    return moved ? port ^ VgaPort.CRTC ^ VgaPort.MONOCHROME_CRTC : port;
  }

  private int readStatus() {
    int status = beam.status();
    if (attributes.resetFlipFlop()) {
      clock.steadyUntil(beam.statusExpiry());
    }
    return status;
  }

  private void writeAttribute(int value) {
    if (attributes.write(value)) {
      log.record(RasterLog.ATTRIBUTE + attributes.register(), value);
    }
  }

  private void writeSequencer(int value) {
    sequencer.set(sequencer.index(), value);
    if (sequencer.index() == Sequencer.CLOCKING_MODE) {
      retime();
    } else {
      memory.remap();
    }
  }

  private void writeCrtc(int value) {
    int index = crtc.index();
    if (isExtended(index)) {
      svga.writeRegister(index, value);
      memory.remap();
      return;
    }
    crtc.write(value);
    switch (index) {
      case Crtc.CURSOR_LOCATION_HIGH, Crtc.CURSOR_LOCATION_LOW -> {}
      case Crtc.START_ADDRESS_HIGH, Crtc.START_ADDRESS_LOW ->
          startAddress.write(crtc.startAddress());
      case Crtc.OFFSET -> log.record(RasterLog.OFFSET, value);
      default -> retime();
    }
  }

  private static boolean isExtended(int crtcIndex) {
    return crtcIndex >= Svga.BANK_REGISTER && crtcIndex <= Svga.LAST_REGISTER;
  }

  private void retime() {
    SvgaMode mode = svga.mode();
    beam.setTiming(
        mode == null ? Timing.of(crtc, sequencer, miscellaneous >> 2 & 3) : Timing.of(mode));
  }

  private static void save(RegisterFile file, int first, byte[] set, int from, int to) {
    for (int at = from; at < to; at++) {
      set[at] = (byte) file.get(first + at - from);
    }
  }

  private static void load(RegisterFile file, int first, byte[] set, int from, int to) {
    for (int at = from; at < to; at++) {
      file.set(first + at - from, set[at] & 0xFF);
    }
  }
}
