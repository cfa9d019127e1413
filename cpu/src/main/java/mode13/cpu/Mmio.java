package mode13.cpu;

/** Device memory whose accesses have effects, addressed physically, 1, 2 or 4 bytes at a time. */
public interface Mmio {
  /** A read may be repeated, so repeating it must be harmless. */
  int read(int address, int size);

  void write(int address, int size, int value);

  /** Reads one byte with no effect on the device. */
  int peek(int address);
}
