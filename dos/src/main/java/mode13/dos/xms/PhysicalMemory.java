package mode13.dos.xms;

import java.util.Arrays;
import mode13.cpu.Memory;

/** Copies within RAM as a memory manager does: with A20 enabled for the moment. */
public final class PhysicalMemory {
  private PhysicalMemory() {}

  public static byte[] read(Memory memory, int address, int length) {
    return isPlain(memory, address, length)
        ? Arrays.copyOfRange(memory.bytesUpTo(address + length), address, address + length)
        : memory.readBytes(address, length);
  }

  public static void write(Memory memory, int address, byte[] data) {
    if (isPlain(memory, address, data.length)) {
      System.arraycopy(data, 0, memory.bytesUpTo(address + data.length), address, data.length);
      memory.changed(address, data.length);
    } else {
      memory.writeBytes(address, data);
    }
  }

  public static void copy(Memory memory, int from, int to, int length) {
    write(memory, to, read(memory, from, length));
  }

  /** Below 1 MB there may be video memory or ROM, but A20 makes no difference. */
  private static boolean isPlain(Memory memory, int address, int length) {
    return address >= Memory.MEGABYTE && length <= memory.ramSize() - address;
  }
}
