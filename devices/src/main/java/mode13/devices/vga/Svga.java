package mode13.devices.vga;

import java.util.Arrays;
import mode13.cpu.Bytes;
import mode13.cpu.Memory;
import mode13.cpu.Mmio;
import org.jspecify.annotations.Nullable;

/**
 * The card's extensions: larger and deeper modes, and a bank register. Packed modes show the linear
 * frame buffer, which is the part of memory above RAM.
 */
public final class Svga {
  public static final int BANK_SIZE = 0x10000;

  /** A CRTC register: which 64K the aperture shows. */
  public static final int BANK_REGISTER = 0xE0;

  /**
   * Three CRTC registers, low byte first: the display start in doublewords. The last applies it.
   */
  static final int START_REGISTER = 0xE1;

  static final int LAST_REGISTER = START_REGISTER + 2;

  private static final int ADDRESS_MASK = Memory.VIDEO_SIZE - 1;

  private final transient Memory memory;
  private final transient Mmio window = new BankWindow();

  /** In bits, since planar modes pan by the pixel. */
  private final RetraceLatch start;

  private @Nullable SvgaMode mode;
  private int pitch;
  private int bank;
  private int startRegisters;

  Svga(Memory memory, Beam beam) {
    this.memory = memory;
    start = new RetraceLatch(beam);
  }

  /** The extended mode, or null while the card is a plain VGA. */
  public @Nullable SvgaMode mode() {
    return mode;
  }

  /** The physical address of the linear frame buffer. */
  public int frameBuffer() {
    return memory.ramSize();
  }

  /** The bytes from one line to the next. */
  public int pitch() {
    return pitch;
  }

  public void setPitch(int bytes) {
    pitch = bytes;
  }

  /** Where the picture starts, in bits from the start of video memory. */
  public int displayStart() {
    return start.written();
  }

  /** Takes effect at the next vertical retrace. */
  public void setDisplayStart(int bits) {
    start.write(bits);
  }

  public int bank() {
    return bank;
  }

  public void clearFrameBuffer() {
    Arrays.fill(memory.bytes(), frameBuffer(), frameBuffer() + Memory.VIDEO_SIZE, (byte) 0);
    memory.changed(frameBuffer(), Memory.VIDEO_SIZE);
  }

  void setMode(@Nullable SvgaMode mode) {
    this.mode = mode;
    pitch = mode == null ? 0 : mode.pitch();
    bank = 0;
    startRegisters = 0;
    start.force(0);
  }

  boolean isPacked() {
    return mode != null && !mode.isPlanar();
  }

  int displayedStart() {
    return start.displayed();
  }

  int bankStart() {
    return mode == null ? 0 : bank * BANK_SIZE;
  }

  Mmio window() {
    return window;
  }

  int readRegister(int index) {
    return index == BANK_REGISTER ? bank : startRegisters >> 8 * (index - START_REGISTER) & 0xFF;
  }

  void writeRegister(int index, int value) {
    if (index == BANK_REGISTER) {
      bank = value;
      return;
    }
    int shift = 8 * (index - START_REGISTER);
    startRegisters = startRegisters & ~(0xFF << shift) | value << shift;
    if (index == LAST_REGISTER) {
      // A doubleword of planar memory is one byte of each plane.
      start.write(startRegisters * (isPacked() ? 32 : 8));
    }
  }

  /** Copies bytes of the frame buffer, wrapping round at its end. */
  void readLine(int address, byte[] line, int length) {
    int offset = address & ADDRESS_MASK;
    int first = Math.min(length, Memory.VIDEO_SIZE - offset);
    System.arraycopy(memory.bytes(), frameBuffer() + offset, line, 0, first);
    System.arraycopy(memory.bytes(), frameBuffer(), line, first, length - first);
  }

  /** The aperture in packed modes: one bank of the frame buffer, whatever the A20 gate does. */
  private final class BankWindow implements Mmio {
    @Override
    public int read(int address, int size) {
      return Bytes.get(memory.bytes(), target(address, size), size);
    }

    @Override
    public int peek(int address) {
      return read(address, 1);
    }

    @Override
    public void write(int address, int size, int value) {
      Bytes.put(memory.bytes(), target(address, size), size, value);
    }

    private int target(int address, int size) {
      return frameBuffer()
          + (bank * BANK_SIZE + Math.min(address & BANK_SIZE - 1, BANK_SIZE - size) & ADDRESS_MASK);
    }
  }
}
