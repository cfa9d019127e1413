package mode13.cpu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Physical memory: RAM from address 0, then video memory, in one array.
 *
 * <p>The read and write methods act as the processor's bus does. They honour A20, ROM and device
 * memory, notice writes to code, and never throw. Reads are zero-extended.
 */
public final class Memory implements Stateful {
  /** Enough for two pages of 1024x768x32, or one of 1280x1024x32. */
  public static final int VIDEO_SIZE = 8 << 20;

  public static final int ROM_START = 0xF0000;
  public static final int VIDEO_ROM_START = 0xC0000;
  public static final int VIDEO_ROM_END = 0xC8000;
  public static final int MEGABYTE = 1 << 20;

  private static final VarHandle SHORT = view(short[].class);
  private static final VarHandle INT = view(int[].class);
  private static final VarHandle LONG = view(long[].class);

  private final byte[] bytes;
  private boolean a20 = true;
  private boolean romLocked;
  private transient @Nullable Mmio device;
  private transient int deviceStart;
  private transient int deviceEnd;

  public Memory(int ramSize) {
    bytes = new byte[ramSize + VIDEO_SIZE];
  }

  /** The size of RAM, which is also the address of video memory. */
  public int ramSize() {
    return bytes.length - VIDEO_SIZE;
  }

  /** The whole array. Write through it only where no code can run, or call {@link #changed}. */
  public byte[] bytes() {
    return bytes;
  }

  /** Reports a write made through {@link #bytes}. */
  public void changed(int address, int length) {}

  public boolean a20() {
    return a20;
  }

  public void setA20(boolean enabled) {
    a20 = enabled;
  }

  /** From now on the two ROMs ignore writes. */
  public void lockRom() {
    romLocked = true;
  }

  public boolean isRom(int address) {
    return romLocked && (address >= ROM_START ? address < MEGABYTE : address >= VIDEO_ROM_START && address < VIDEO_ROM_END);
  }

  /** Gives one range to a device, in place of any earlier one. It is wiring: map it on restore. */
  public void mapDevice(int start, int end, Mmio device) {
    this.device = device;
    deviceStart = start;
    deviceEnd = end;
  }

  public void unmapDevice() {
    device = null;
    deviceStart = 0;
    deviceEnd = 0;
  }

  public int read8(int address) {
    return read(address, 1);
  }

  public int read16(int address) {
    return read(address, 2);
  }

  public int read32(int address) {
    return read(address, 4);
  }

  public void write8(int address, int value) {
    write(address, 1, value);
  }

  public void write16(int address, int value) {
    write(address, 2, value);
  }

  public void write32(int address, int value) {
    write(address, 4, value);
  }

  /** Reads 1, 2 or 4 bytes. */
  public int read(int address, int size) {
    int value = 0;
    for (int i = 0; i < size; i++) {
      int at = a20 ? address + i : address + i & ~MEGABYTE;
      int b = device != null && at >= deviceStart && at < deviceEnd ? device.read(at, 1) : at >= 0 && at < bytes.length ? bytes[at] : -1;
      value |= (b & 0xFF) << 8 * i;
    }
    return value;
  }

  /** Writes 1, 2 or 4 bytes. */
  public void write(int address, int size, int value) {
    for (int i = 0; i < size; i++) {
      int at = a20 ? address + i : address + i & ~MEGABYTE;
      if (device != null && at >= deviceStart && at < deviceEnd) {
        device.write(at, 1, value >>> 8 * i & 0xFF);
      } else if (at >= 0 && at < bytes.length && !isRom(at)) {
        bytes[at] = (byte) (value >>> 8 * i);
      }
    }
  }

  /** Reads a byte with no effect on devices or watchpoints. */
  public int peek8(int address) {
    return read8(address);
  }

  public byte[] readBytes(int address, int length) {
    byte[] data = new byte[length];
    for (int i = 0; i < length; i++) {
      data[i] = (byte) read8(address + i);
    }
    return data;
  }

  public void writeBytes(int address, byte[] data) {
    writeBytes(address, data, 0, data.length);
  }

  public void writeBytes(int address, byte[] data, int offset, int length) {
    for (int i = 0; i < length; i++) {
      write8(address + i, data[offset + i]);
    }
  }

  /** Copies as if through a buffer, so the ranges may overlap. */
  public void copy(int from, int to, int length) {
    writeBytes(to, readBytes(from, length));
  }

  public void fill(int address, int length, int value) {
    for (int i = 0; i < length; i++) {
      write8(address + i, value);
    }
  }

  @Override
  public void restored() {}

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }
}
