package mode13.cpu.exec;

import mode13.cpu.Bytes;
import mode13.cpu.Cpu;
import mode13.cpu.Fault;
import mode13.cpu.Guards;
import mode13.cpu.Meter;
import mode13.cpu.SegmentWindow;
import mode13.cpu.ir.Flags;
import mode13.cpu.ir.Relation;
import mode13.cpu.ir.Site;
import mode13.cpu.ir.Slot;

/** Runs the IR of one block: the common operations here, the others in {@link UncommonOps}. */
final class Interpreter {
  private final Cpu cpu;
  private final Meter meter;
  private final int[] slots;
  private final byte[] bytes;
  private final Guards guards;
  private final IdleDetector idle;
  private final UncommonOps uncommon;

  Interpreter(Cpu cpu, IdleDetector idle) {
    this.cpu = cpu;
    this.idle = idle;
    meter = cpu.meter();
    slots = cpu.slots();
    bytes = cpu.memory().bytes();
    guards = cpu.memory().guards();
    uncommon = new UncommonOps(cpu, idle);
  }

  /**
   * Runs from the first step of an instruction to the end of the block or the deadline, and sets
   * EIP. Returns whether the block ended in an ordinary jump.
   */
  boolean run(Step first) {
    int[] s = slots;
    Step step = first;
    try {
      for (; ; step = step.next) {
        int a = (s[step.aSlot] >>> step.aShift & step.aMask) + step.aOffset;
        int b = (s[step.bSlot] >>> step.bShift & step.bMask) + step.bOffset;
        int d = 0;
        switch (step.kind) {
          case Step.ADD -> d = a + b;
          case Step.SUB -> d = a - b;
          case Step.MOVE -> d = a;
          case Step.AND -> d = a & b;
          case Step.OR -> d = a | b;
          case Step.XOR -> d = a ^ b;
          case Step.SHL -> d = a << b;
          case Step.LOAD_8 -> d = load(step, a, b, 1);
          case Step.LOAD_16 -> d = load(step, a, b, 2);
          case Step.LOAD_32 -> d = load(step, a, b, 4);
          case Step.STORE_8 -> store(step, a, b, 1);
          case Step.STORE_16 -> store(step, a, b, 2);
          case Step.STORE_32 -> store(step, a, b, 4);
          case Step.CARRY ->
              d =
                  Flags.carry(
                      s[Slot.FLAG_KIND],
                      s[Slot.FLAG_RESULT],
                      s[Slot.FLAG_OPERAND],
                      s[Slot.FLAG_CARRY]);
          case Step.BRANCH -> {
            if (Relation.test(step.test, a, b) != 0) {
              return jump(step.op.d.offset());
            }
          }
          case Step.BRANCH_FLAGS -> {
            if (Flags.test(step.test, s) != 0) {
              return jump(step.op.d.offset());
            }
          }
          case Step.JUMP -> {
            if (step.aSlot != Slot.ZERO) {
              step.op.site.jumpedTo(a);
            }
            return jump(a);
          }
          case Step.TRANSFER -> {
            uncommon.run(step.op, a, b);
            meter.count++;
            return false;
          }
          default -> d = uncommon.run(step.op, a, b);
        }
        s[step.dSlot] = s[step.dSlot] & step.dKeep | d << step.dShift & step.dMask;
        s[step.flagSlot] = step.flags;
        s[step.flagSlot + 1] = d;
        s[step.flagSlot + 2] = b;
        meter.count += step.retires;
        if (meter.count >= meter.deadline && step.retires != 0) {
          cpu.setEip(step.op.site.nextEip);
          return false;
        }
      }
    } catch (Fault fault) {
      raise(fault, step.op.site);
      return false;
    }
  }

  private boolean jump(int target) {
    cpu.setEip(target);
    meter.count++;
    return true;
  }

  private void raise(Fault fault, Site site) {
    cpu.setEip(site.eip);
    cpu.cancelSingleStep();
    idle.disturb();
    cpu.system().raise(fault);
    meter.count++;
  }

  private int load(Step step, int a, int b, int size) {
    SegmentWindow window = step.window;
    int linear = window.base + (a + b & step.addressMask);
    return SegmentWindow.holds(linear, size, window.start, window.readSpan)
        ? Bytes.get(bytes, linear, size)
        : uncommon.run(step.op, a, b);
  }

  private void store(Step step, int a, int b, int size) {
    SegmentWindow window = step.window;
    int linear = window.base + (a + b & step.addressMask);
    if (SegmentWindow.holds(linear, size, window.start, window.writeSpan)
        && !guards.isNear(linear)
        && !idle.isProbing()) {
      Bytes.put(bytes, linear, size, step.op.d.in(slots));
    } else {
      uncommon.run(step.op, a, b);
    }
  }
}
