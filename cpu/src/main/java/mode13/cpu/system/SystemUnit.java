package mode13.cpu.system;

import mode13.cpu.Cpu;
import mode13.cpu.Eflags;
import mode13.cpu.Fault;
import mode13.cpu.Reg;
import mode13.cpu.Seg;
import mode13.cpu.Segment;

/** Segment loads, far transfers and interrupts. Transfers start with EIP at the return address. */
public final class SystemUnit {
  private final transient Cpu cpu;

  public SystemUnit(Cpu cpu) {
    this.cpu = cpu;
  }

  public boolean isProtected() {
    return false;
  }

  /** Loads a data or stack segment, or in real mode any. Touches no general register or flag. */
  public void loadSegment(Seg seg, int selector) {
    Segment segment = cpu.segment(seg);
    segment.load(selector, selector << 4, segment.limit(), segment.attributes());
  }

  public void hardwareInterrupt(int vector) {
    cpu.push(cpu.eflags(), 2);
    cpu.push(cpu.selector(Seg.CS), 2);
    cpu.push(cpu.eip(), 2);
    cpu.setFlag(Eflags.IF | Eflags.TF, false);
    farJump(cpu.memory().read16(vector * 4 + 2), cpu.memory().read16(vector * 4));
  }

  public void softwareInterrupt(int vector) {
    hardwareInterrupt(vector);
  }

  /** Delivers an exception, with EIP at the faulting instruction. Throws no Fault. */
  public void raise(Fault fault) {
    hardwareInterrupt(fault.vector);
  }

  public void farJump(int selector, int offset) {
    loadSegment(Seg.CS, selector);
    cpu.setEip(offset);
  }

  public void farCall(int selector, int offset, int size) {
    cpu.push(cpu.selector(Seg.CS), size);
    cpu.push(cpu.eip(), size);
    farJump(selector, offset);
  }

  public void farReturn(int size, int release) {
    int offset = cpu.pop(size);
    farJump(cpu.pop(size) & 0xFFFF, offset);
    cpu.set(Reg.SP, cpu.get(Reg.SP) + release);
  }

  public void interruptReturn(int size) {
    farReturn(size, 0);
    popFlags(cpu.pop(size), size);
  }

  /** Sets the flags that POPF may change at the current privilege level. */
  public void popFlags(int value, int size) {
    cpu.setEflags(size == 2 ? cpu.eflags() & ~0xFFFF | value : value);
  }

  /** Faults unless IN and OUT may use these ports. */
  public void checkPort(int port, int size) {}

  /** Faults unless CLI and STI are allowed. */
  public void checkIopl() {}

  /** Faults unless HLT is allowed. */
  public void checkHalt() {}
}
