package mode13.debugger.check;

import com.github.icedland.iced.x86.Instruction;
import mode13.cpu.Cpu;
import mode13.cpu.Seg;
import mode13.cpu.Segment;

/**
 * Where an instruction is.
 *
 * @param wide whether its segment holds 32-bit code
 */
public record Site(int selector, int base, int offset, boolean wide) {
  private static final int INT_LENGTH = 2;

  /** An offset in the current code segment. */
  public static Site at(Cpu cpu, int offset) {
    Segment cs = cpu.segment(Seg.CS);
    return new Site(cs.selector(), cs.base(), offset, cs.isBig());
  }

  /** Of an instruction that is being lifted. */
  public static Site of(Cpu cpu, Instruction instruction) {
    return at(cpu, instruction.getIP32());
  }

  /** Of the INT instruction that an observer is hearing of. */
  public static Site ofInt(Cpu cpu) {
    return at(cpu, cpu.eip() - INT_LENGTH);
  }

  public int linear() {
    return base + offset;
  }

  Site moveTo(int otherOffset) {
    return new Site(selector, base, otherOffset, wide);
  }

  @Override
  public String toString() {
    return (wide ? "%04X:%08X" : "%04X:%04X").formatted(selector, offset);
  }
}
