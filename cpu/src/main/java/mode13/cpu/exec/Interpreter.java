package mode13.cpu.exec;

import mode13.cpu.Bytes;
import mode13.cpu.Cpu;
import mode13.cpu.Fault;
import mode13.cpu.Guards;
import mode13.cpu.Meter;
import mode13.cpu.Segment;
import mode13.cpu.ir.Flags;
import mode13.cpu.ir.Helper;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Relation;
import mode13.cpu.ir.Site;
import mode13.cpu.ir.Slot;
import mode13.cpu.ir.Value;

/** Runs the IR of one block. */
final class Interpreter {
  private final Cpu cpu;
  private final Meter meter;
  private final int[] slots;
  private final long[] wideSlots;
  private final byte[] bytes;
  private final Guards guards;
  private final IdleDetector idle;

  Interpreter(Cpu cpu, IdleDetector idle) {
    this.cpu = cpu;
    this.idle = idle;
    meter = cpu.meter();
    slots = cpu.slots();
    wideSlots = cpu.wideSlots();
    bytes = cpu.memory().bytes();
    guards = cpu.memory().guards();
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
        switch (step.code) {
          case MOVE -> d = a;
          case ADD -> d = a + b;
          case SUB -> d = a - b;
          case AND -> d = a & b;
          case OR -> d = a | b;
          case XOR -> d = a ^ b;
          case MUL -> d = a * b;
          case SHL -> d = a << b;
          case SHR -> d = a >>> b;
          case SAR -> d = a >> b;
          case EXTEND -> d = a << -b >> -b;
          case SELECT -> d = a != 0 ? b : s[step.dSlot] >>> step.dShift;
          case TEST -> d = Relation.test(step.number, a, b);
          case TEST_FLAGS -> d = Flags.test(step.number, s);
          case LOAD -> d = load(step, a + b & step.addressMask);
          case LOAD_FOR_UPDATE -> d = loadForUpdate(step, a + b & step.addressMask);
          case STORE, STORE_RESERVED -> store(step, a + b & step.addressMask);
          case BRANCH -> {
            if (Relation.test(step.number, a, b) != 0) {
              return jump(step.op.d.offset());
            }
          }
          case BRANCH_FLAGS -> {
            if (Flags.test(step.number, s) != 0) {
              return jump(step.op.d.offset());
            }
          }
          case JUMP -> {
            if (step.aSlot != Slot.ZERO) {
              step.op.site.jumpedTo(a);
            }
            return jump(a);
          }
          case JUMP_FAR -> {
            return jump(a);
          }
          case TRANSFER -> {
            cpu.setEip(step.op.site.nextEip);
            call(step.op, a, b);
            meter.count++;
            return false;
          }
          default -> d = uncommon(step, a, b);
        }
        s[step.dSlot] = s[step.dSlot] & step.dKeep | d << step.dShift & step.dMask;
        if (step.flags != 0) {
          s[Slot.FLAG_KIND] = step.flags;
          s[Slot.FLAG_RESULT] = d;
          s[Slot.FLAG_OPERAND] = b;
        }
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

  private int uncommon(Step step, int a, int b) {
    Op op = step.op;
    return switch (op.code) {
      case STATUS -> Flags.status(slots);
      case RESERVE -> reserve(step, a + b & step.addressMask);
      case PEEK -> Bytes.get(bytes, a, op.d.bits() / 8);
      case JOIN -> result(op, Integer.toUnsignedLong(a) | (long) b << 32);
      case SPLIT -> (int) (wide(op.a, a) >>> b);
      case LANES -> result(op, op.lanes().apply(wide(op.a, a), wide(op.b, b)));
      case CHECK_TARGET -> checkTarget(step.segment, a);
      case CALL -> {
        cpu.setEip(op.site.eip);
        yield call(op, a, b);
      }
      default -> throw new AssertionError(op);
    };
  }

  private static int checkTarget(Segment cs, int target) {
    if (Integer.compareUnsigned(target, cs.limit()) > 0) {
      throw new Fault(
          Fault.GP,
          0,
          "jump to offset %Xh, but CS (selector %04Xh) has limit %Xh"
              .formatted(target, cs.selector(), cs.limit()));
    }
    return 0;
  }

  private int call(Op op, int a, int b) {
    Op.Call call = op.call();
    idle.calling(call.effect());
    if (call.helper() instanceof Helper.Action action) {
      action.call(cpu, a, b);
      return 0;
    }
    if (call.helper() instanceof Helper.Narrow narrow) {
      return narrow.call(cpu, a, b);
    }
    return result(op, ((Helper.Wide) call.helper()).call(cpu, wide(op.a, a), b));
  }

  private long wide(Value value, int narrow) {
    return value.isWide()
        ? wideSlots[value.slot() - Slot.FIRST_WIDE]
        : Integer.toUnsignedLong(narrow);
  }

  /** Stores a wide result, or gives a narrow one back for the main loop to store. */
  private int result(Op op, long value) {
    if (op.d.isWide()) {
      wideSlots[op.d.slot() - Slot.FIRST_WIDE] = value;
    }
    return (int) value;
  }

  private int load(Step step, int offset) {
    Segment segment = step.segment;
    int linear = segment.base() + offset;
    int size = step.number;
    if (!Accesses.inWindow(linear, size, segment.windowStart(), segment.readSpan())) {
      slow(step);
      return result(step.op, Accesses.read(cpu, segment, offset, size));
    }
    return size == 8 ? result(step.op, Bytes.get64(bytes, linear)) : Bytes.get(bytes, linear, size);
  }

  private int loadForUpdate(Step step, int offset) {
    reserve(step, offset);
    return load(step, offset);
  }

  private int reserve(Step step, int offset) {
    return isPlainForWriting(step, step.segment.base() + offset)
        ? 0
        : step.segment.translate(offset, step.number, true);
  }

  private void store(Step step, int offset) {
    int linear = step.segment.base() + offset;
    Value source = step.op.d;
    int narrow = (slots[step.dSlot] >>> step.dShift & source.mask()) + source.offset();
    if (!isPlainForWriting(step, linear) || idle.isProbing()) {
      Accesses.write(cpu, step.segment, offset, step.number, wide(source, narrow));
    } else if (step.number == 8) {
      Bytes.put64(bytes, linear, wide(source, narrow));
    } else {
      Bytes.put(bytes, linear, step.number, narrow);
    }
  }

  private boolean isPlainForWriting(Step step, int linear) {
    Segment segment = step.segment;
    if (Accesses.inWindow(linear, step.number, segment.windowStart(), segment.writeSpan())) {
      if (!guards.isNear(linear)) {
        return true;
      }
      step.op.site.nearCode = true;
      if (!guards.hits(linear, step.number)) {
        return true;
      }
    }
    slow(step);
    return false;
  }

  private void slow(Step step) {
    step.op.site.slow = true;
    cpu.setEip(step.op.site.eip);
  }
}
