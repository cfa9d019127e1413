package mode13.cpu.state;

import mode13.cpu.Fault;
import mode13.cpu.Mmu;
import mode13.cpu.Segment;

/** Memory operands of 1, 2, 4 or 8 bytes, with every check. Both engines fall back on these. */
public final class Accesses {
  private Accesses() {}

  public static long read(Cpu cpu, Segment segment, int offset, int size) {
    Mmu mmu = cpu.mmu();
    int linear = cpu.require(segment, offset, size, false);
    long low = Integer.toUnsignedLong(mmu.read(linear, Math.min(size, 4), mmu.isUser()));
    return size == 8 ? low | (long) mmu.read(linear + 4, 4, mmu.isUser()) << 32 : low;
  }

  public static void write(Cpu cpu, Segment segment, int offset, int size, long value) {
    Mmu mmu = cpu.mmu();
    int linear = requireWritable(cpu, segment, offset, size);
    mmu.write(linear, Math.min(size, 4), (int) value, mmu.isUser());
    if (size == 8) {
      mmu.write(linear + 4, 4, (int) (value >> 32), mmu.isUser());
    }
  }

  /** Faults as a write would. */
  public static void reserve(Cpu cpu, Segment segment, int offset, int size) {
    var _ = requireWritable(cpu, segment, offset, size);
  }

  /**
   * Compiled code holds on to the array, so it must not grow in the middle of an instruction. The
   * fault hands that to the interpreter, which makes room first.
   */
  private static int requireWritable(Cpu cpu, Segment segment, int offset, int size) {
    int linear = cpu.require(segment, offset, size, true);
    if (cpu.memory().isBeyondArray(linear, size)) {
      throw new Fault(Fault.GP, 0, "memory has yet to grow");
    }
    return linear;
  }
}
