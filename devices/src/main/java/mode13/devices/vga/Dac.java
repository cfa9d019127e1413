package mode13.devices.vga;

/** The colour table, with six bits a component unless VESA has widened it to eight. */
public final class Dac {
  public static final int SIZE = 256;

  private final transient RasterLog log;

  /** Red, green and blue as they were written, a byte each, red highest. */
  private final int[] entries = new int[SIZE];

  private int pelMask = 0xFF;
  private int readIndex;
  private int writeIndex;
  private int component;
  private int pending;
  private boolean reading;
  private boolean wide;

  Dac(RasterLog log) {
    this.log = log;
  }

  /** An entry as 0x00RRGGBB, with each component as wide as the DAC is. */
  public int entry(int index) {
    return entries[index & 0xFF];
  }

  public void setEntry(int index, int value) {
    int entry = value & (wide ? 0xFFFFFF : 0x3F3F3F);
    if (entries[index & 0xFF] != entry) {
      entries[index & 0xFF] = entry;
      log.record(RasterLog.DAC + (index & 0xFF), entry);
    }
  }

  public int componentBits() {
    return wide ? 8 : 6;
  }

  public void setWide(boolean wide) {
    this.wide = wide;
  }

  public int pelMask() {
    return pelMask;
  }

  public void setPelMask(int mask) {
    pelMask = mask & 0xFF;
  }

  /** The colour on the monitor for the value of an entry. */
  public int toRgb(int entry) {
    return wide ? entry : (entry & 0x3F3F3F) << 2 | entry >> 4 & 0x030303;
  }

  int state() {
    return reading ? 3 : 0;
  }

  int writeIndex() {
    return writeIndex;
  }

  void startWriting(int index) {
    writeIndex = index;
    component = 0;
    reading = false;
  }

  void startReading(int index) {
    readIndex = index;
    writeIndex = index + 1 & 0xFF;
    component = 0;
    reading = true;
  }

  /** The entry changes only once all three components have come. */
  void write(int value) {
    pending = pending << 8 | value;
    if (++component == 3) {
      component = 0;
      setEntry(writeIndex, pending);
      writeIndex = writeIndex + 1 & 0xFF;
    }
  }

  int read() {
    int value = entries[readIndex] >> 8 * (2 - component) & 0xFF;
    if (++component == 3) {
      component = 0;
      readIndex = readIndex + 1 & 0xFF;
    }
    return value;
  }
}
