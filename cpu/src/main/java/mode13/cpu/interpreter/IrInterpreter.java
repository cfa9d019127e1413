package mode13.cpu.interpreter;

import java.util.List;
import mode13.cpu.Bytes;
import mode13.cpu.Fault;
import mode13.cpu.Flags;
import mode13.cpu.IdleJournal;
import mode13.cpu.Meter;
import mode13.cpu.Seg;
import mode13.cpu.Segment;
import mode13.cpu.Slot;
import mode13.cpu.ir.Helper;
import mode13.cpu.ir.IrOpcode;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Relation;
import mode13.cpu.ir.Site;
import mode13.cpu.ir.Value;
import mode13.cpu.state.Cpu;

/** Runs any IR as it stands, an operation at a time. The quicker engines fall back on it. */
public final class IrInterpreter {
  /** How a run ended. */
  public enum Ending {
    /** It is in front of the operation that it was to stop at. EIP has not been set. */
    REACHED,
    /** By an ordinary jump. */
    JUMPED,
    /** At the deadline, by a fault, or by a helper that transfers control. */
    OTHER
  }

  private final Cpu cpu;
  private final Meter meter;
  private final int[] slots;
  private final long[] wideSlots;
  private final Segment cs;
  private final IdleJournal journal;
  private final MemoryOps memory;

  public IrInterpreter(Cpu cpu) {
    this.cpu = cpu;
    meter = cpu.meter();
    slots = cpu.slots();
    wideSlots = cpu.wideSlots();
    cs = cpu.segment(Seg.CS);
    journal = cpu.idleJournal();
    memory = new MemoryOps(cpu);
  }

  /**
   * Runs the operations of at least one whole instruction, {@code displacement} bytes from where
   * they were lifted.
   */
  public Ending run(List<Op> ops, int from, int to, int displacement) {
    Op op = ops.get(from);
    try {
      for (int index = from + 1; ; index++) {
        int a = op.a.isWide() ? 0 : op.a.in(slots);
        int b = op.b.isWide() ? 0 : op.b.in(slots);
        if (!op.code.leavesBlock()) {
          record(op, compute(op, a, b, displacement), b);
        } else if (leaves(op, a, b, displacement)) {
          meter.count++;
          return op.code == IrOpcode.TRANSFER ? Ending.OTHER : Ending.JUMPED;
        }
        Site finished = op.site;
        op = ops.get(index);
        if (op.site != finished) {
          meter.count++;
          if (meter.left() <= 0) {
            cpu.setEip(op.site.eip + displacement);
            return Ending.OTHER;
          }
          if (index == to) {
            return Ending.REACHED;
          }
        }
      }
    } catch (Fault fault) {
      raise(fault, op.site.eip + displacement);
      return Ending.OTHER;
    }
  }

  public void run(Transfer transfer) {
    cpu.setEip(transfer.nextEip());
    if (transfer.reachesDevice()) {
      journal.askingDevice();
    }
    try {
      transfer.helper().call(cpu, transfer.a(), transfer.b());
      meter.count++;
    } catch (Fault fault) {
      raise(fault, transfer.eip());
    }
  }

  /** Notes where an indirect jump or call has just gone. */
  void noteTarget(Op jump, int eip) {
    jump.site.jumpedTo(jump.code == IrOpcode.JUMP ? eip : Site.farAddress(cs.base, eip));
  }

  private long compute(Op op, int a, int b, int displacement) {
    return switch (op.code) {
      case MOVE -> a;
      case ADD -> a + b;
      case SUB -> a - b;
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case MUL -> (long) a * b;
      case SHL -> a << b;
      case SHR -> a >>> b;
      case SAR -> a >> b;
      case EXTEND -> a << -b >> -b;
      case SELECT -> a != 0 ? b : op.d.in(slots);
      case TEST -> Relation.test(op.relation().number, a, b);
      case TEST_FLAGS -> Flags.test(op.condition(), slots);
      case STATUS -> Flags.status(slots);
      case LOAD, LOAD_FOR_UPDATE, RESERVE -> memory.access(op, a + b, 0, displacement);
      case STORE, STORE_RESERVED -> memory.access(op, a + b, wide(op.d), displacement);
      case PEEK -> Bytes.get(cpu.memory().plainBytes(), a, op.d.bits() / 8);
      case JOIN -> Integer.toUnsignedLong(a) | (long) b << 32;
      case SPLIT -> wide(op.a) >>> b;
      case LANES -> op.lanes().apply(wide(op.a), wide(op.b));
      case CHECK_TARGET -> checkTarget(a);
      case CALL -> call(op, a, b, op.site.eip + displacement);
      default -> throw new AssertionError(op);
    };
  }

  private void record(Op op, long result, int b) {
    Value d = op.d;
    if (d.isWide() && op.writes()) {
      wideSlots[d.slot() - Slot.FIRST_WIDE] = result;
    } else if (op.writes()) {
      int old = slots[d.slot()];
      slots[d.slot()] = old ^ (old ^ (int) result << d.shift()) & d.mask() << d.shift();
    }
    if (op.flags != 0) {
      slots[Slot.FLAG_KIND] = op.flags;
      slots[Slot.FLAG_RESULT] = (int) result;
      slots[Slot.FLAG_OPERAND] = b;
    }
  }

  /** Runs an operation that may leave the block, and says whether it has. */
  private boolean leaves(Op op, int a, int b, int displacement) {
    if (op.code == IrOpcode.TRANSFER) {
      call(op, a, b, op.site.nextEip);
    } else if (op.code.endsBlock()) {
      if (!op.a.isConstant()
          && op.site.linkage != Site.Linkage.RETURN
          && (op.code == IrOpcode.JUMP || op.site.linkage == Site.Linkage.CALL)) {
        noteTarget(op, a);
      }
      cpu.setEip(a + displacement);
    } else if (isTaken(op, a, b)) {
      cpu.setEip(op.d.offset());
    } else {
      return false;
    }
    return true;
  }

  private boolean isTaken(Op branch, int a, int b) {
    return (branch.code == IrOpcode.BRANCH
            ? Relation.test(branch.relation().number, a, b)
            : Flags.test(branch.condition(), slots))
        != 0;
  }

  private int checkTarget(int target) {
    if (Integer.compareUnsigned(target, cs.limit()) > 0) {
      throw new Fault(
          Fault.GP,
          0,
          "jump to offset %Xh, but CS (selector %04Xh) has limit %Xh"
              .formatted(target, cs.selector(), cs.limit()));
    }
    return 0;
  }

  private long call(Op op, int a, int b, int eip) {
    Op.Call call = op.call();
    cpu.setEip(eip);
    if (call.effect() == Helper.Effect.COPROCESSOR) {
      journal.disturb();
    } else if (call.effect() == Helper.Effect.DEVICE) {
      journal.askingDevice();
    }
    if (call.helper() instanceof Helper.Action action) {
      action.call(cpu, a, b);
      return 0;
    }
    if (call.helper() instanceof Helper.Narrow narrow) {
      return narrow.call(cpu, a, b);
    }
    return ((Helper.Wide) call.helper()).call(cpu, wide(op.a), b);
  }

  /** A narrow value is zero-extended. */
  private long wide(Value value) {
    return value.isWide()
        ? wideSlots[value.slot() - Slot.FIRST_WIDE]
        : Integer.toUnsignedLong(value.in(slots));
  }

  private void raise(Fault fault, int eip) {
    cpu.setEip(eip);
    cpu.cancelSingleStep();
    journal.disturb();
    cpu.raise(fault);
    meter.count++;
  }
}
