package mode13.cpu.interpreter;

import static mode13.cpu.ir.Value.ZERO;
import static mode13.cpu.ir.Value.constant;

import java.util.List;
import mode13.cpu.Flags;
import mode13.cpu.Reg;
import mode13.cpu.Seg;
import mode13.cpu.Slot;
import mode13.cpu.ir.IrOpcode;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.ParagraphLoad;
import mode13.cpu.ir.Relation;
import mode13.cpu.ir.SelectorRead;
import mode13.cpu.ir.Site;
import mode13.cpu.ir.Value;
import org.jspecify.annotations.Nullable;

/** Turns the IR of a block into {@link PackedOp}s, an instruction at a time. */
final class BlockPacker {
  // Where an operand or a result goes that is not the low bits of a slot.
  private static final int SPARE_A = Slot.SPARE - 1;
  private static final int SPARE_B = Slot.SPARE + 1;
  private static final Value SPARE_D = Value.of(Slot.SPARE);

  /** Two for each operand, the operation itself, and one for its result. */
  private static final int MOST_FOR_EACH = 6;

  private final PackedCode packed;

  /** How many bits of each temporary can be set. */
  private final int[] widths = new int[Slot.FIRST_WIDE];

  private List<Op> ops = List.of();

  BlockPacker(PackedCode packed) {
    this.packed = packed;
  }

  void pack(IrBlock block) {
    ops = block.ops;
    int unrun = 0;
    for (int i = 0; i < ops.size(); i = endOfInstruction(i)) {
      unrun++;
    }
    packed.begin(block, unrun, MOST_FOR_EACH * PackedOp.SIZE * ops.size());
    for (int first = 0; first < ops.size(); ) {
      int end = first;
      int instructions = 0;
      for (; end < ops.size() && !canPackInstruction(end); instructions++) {
        end = endOfInstruction(end);
      }
      if (instructions > 0) {
        emit(end == ops.size() ? PackedOp.LAST_UNPACKED : PackedOp.UNPACKED, 0, 0, 0, 0, 0, 0);
      } else {
        instructions = 1;
        for (int last = endOfInstruction(first); end < last; ) {
          end += pack(end);
        }
      }
      packed.endInstruction(block, first, unrun);
      unrun -= instructions;
      first = end;
    }
  }

  private boolean canPackInstruction(int start) {
    for (int i = endOfInstruction(start) - 1; i >= start; i--) {
      if (!canPack(i)) {
        return false;
      }
    }
    return true;
  }

  private int endOfInstruction(int start) {
    int end = start + 1;
    while (end < ops.size() && ops.get(end).site == ops.get(start).site) {
      end++;
    }
    return end;
  }

  private boolean canPack(int index) {
    Op op = ops.get(index);
    if (op.d.isWide() || op.a.isWide() || op.b.isWide()) {
      return false;
    }
    return switch (op.code) {
      case MOVE, ADD, SUB, AND, OR, XOR, CHECK_TARGET, JUMP -> true;
      case LOAD, LOAD_FOR_UPDATE, STORE, STORE_RESERVED -> op.access().size() < Long.BYTES;
      case SHL, SHR, SAR, MUL, EXTEND, TEST, TEST_FLAGS, PEEK -> op.flags == 0;
      case SELECT -> op.flags == 0 && op.d.shift() == 0;
      case CALL ->
          op.call().helper() instanceof ParagraphLoad || op.call().helper() instanceof SelectorRead;
      case BRANCH, BRANCH_FLAGS -> isLastBranch(index);
      // Only in 16-bit real mode is a far call or return lifted so, and it stays in that mode.
      case JUMP_FAR -> op.site.linkage != Site.Linkage.NONE;
      default -> false;
    };
  }

  private boolean isLastBranch(int index) {
    return index == ops.size() - 2 && ops.getLast().code == IrOpcode.JUMP;
  }

  /** Packs an operation and any that it takes in, and says how many that is. */
  private int pack(int index) {
    Op op = ops.get(index);
    return switch (op.code) {
      case LOAD, LOAD_FOR_UPDATE -> load(op, ops.get(index + 1));
      case STORE, STORE_RESERVED -> store(op, ops.get(index + 1));
      case MOVE, ADD, SUB, AND, OR, XOR -> arithmetic(index);
      case BRANCH -> branch(PackedOp.BRANCH, op.relation(), op.a, op.b, Integer.SIZE, 0);
      case BRANCH_FLAGS -> branchOnFlags(index);
      case JUMP, JUMP_FAR -> jump(op);
      case SHL -> op.b.isConstant() ? field(op, 0, op.b.offset()) : other(PackedOp.SHL, op, 0);
      case SHR -> op.b.isConstant() ? field(op, op.b.offset(), 0) : other(PackedOp.SHR, op, 0);
      case SAR -> other(PackedOp.SAR, op, 0);
      case MUL -> other(PackedOp.MUL, op, 0);
      case SELECT -> other(PackedOp.SELECT, op, 0);
      case TEST -> other(PackedOp.TEST, op, op.relation().number);
      case CHECK_TARGET -> other(PackedOp.CHECK_TARGET, op, 0);
      case EXTEND -> compute(PackedOp.EXTEND, op.d, op.a, op.b, op.b.offset(), 0);
      case TEST_FLAGS -> testFlags(op.d, op.condition());
      case PEEK -> compute(PackedOp.PEEK, op.d, ZERO, op.a, Integer.SIZE, op.d.bits() / Byte.SIZE);
      default ->
          op.call().helper() instanceof ParagraphLoad
              ? compute(PackedOp.PARAGRAPH, op.d, op.a, op.b, Short.SIZE, 0)
              : other(PackedOp.SELECTOR, op, 0);
    };
  }

  private int load(Op op, Op after) {
    Op.Access access = op.access();
    int step = op.code == IrOpcode.LOAD && op.b.is(ZERO) ? stackStep(op, after) : 0;
    if (step > 0) {
      int pointerMask = Value.mask(access.addressBits());
      emit(PackedOp.POP, slot(op.d), 0, 0, pointerMask, mask(op.d), access.size() | step << 8);
    } else {
      int kind = op.code == IrOpcode.LOAD ? PackedOp.LOAD : PackedOp.LOAD_FOR_UPDATE;
      access(kind, op, slot(op.d), mask(op.d));
    }
    finish(op.d, Byte.SIZE * access.size());
    return step > 0 ? 2 : 1;
  }

  private int store(Op op, Op after) {
    Op.Access access = op.access();
    int value = operand(op.d, Byte.SIZE * access.size(), Slot.SPARE);
    if (op.b.is(constant(-access.size())) && stackStep(op, after) == -access.size()) {
      int pointerMask = Value.mask(access.addressBits());
      emit(PackedOp.PUSH, 0, 0, value, op.d.offset(), pointerMask, access.size());
      return 2;
    }
    access(PackedOp.STORE, op, value, op.d.offset());
    return 1;
  }

  private void access(int kind, Op op, int d, int mask) {
    int a = operand(op.a, op.access().addressBits(), SPARE_A);
    int b = operand(op.b, op.access().addressBits(), SPARE_B);
    emit(kind, d, a, b, op.a.offset() + op.b.offset(), mask, PackedOp.access(op.access()));
  }

  /**
   * For an access off the stack pointer: what the next operation adds to that, if it only does so.
   */
  private static int stackStep(Op access, Op after) {
    Value pointer = Value.of(Reg.ESP, access.access().addressBits());
    return access.access().segment() == Seg.SS
            && access.a.is(pointer)
            && after.code == IrOpcode.MOVE
            && after.site == access.site
            && after.flags == 0
            && after.d.is(pointer)
            && after.a.is(pointer.plus(after.a.offset()))
        ? after.a.offset()
        : 0;
  }

  private int arithmetic(int index) {
    Op op = ops.get(index);
    int bits = op.writes() ? op.d.bits() : 0;
    if (op.flags == 0 && op.code == IrOpcode.MOVE) {
      return op.a.offset() != 0 || op.d.shift() == 0 && isPlain(op.a, bits)
          ? compute(PackedOp.SUM, op.d, ZERO, op.a, bits, 0)
          : field(op, 0, 0);
    }
    if (op.flags == 0 && op.code == IrOpcode.ADD) {
      return compute(PackedOp.SUM, op.d, op.a, op.b, bits, 0);
    }
    if (op.flags != 0) {
      bits = Math.max(bits, op.flags == Flags.IMAGE ? Integer.SIZE : Flags.bits(op.flags));
    }
    Op next = ops.get(index + 1);
    if (next.code == IrOpcode.BRANCH_FLAGS
        && isLastBranch(index + 1)
        && op.code == IrOpcode.SUB
        && op.flags == Flags.kind(Flags.SUB, bits)
        && !op.writes()) {
      Relation relation = Relation.afterSubtraction(next.condition());
      if (relation != null) {
        return 1 + branch(PackedOp.COMPARE, relation, op.a, op.b, bits, op.flags);
      }
    }
    int linear =
        switch (op.code) {
          case ADD -> PackedOp.linear(op.flags, 1, 1, 0);
          case SUB -> PackedOp.linear(op.flags, 1, -1, 0);
          case AND -> PackedOp.linear(op.flags, 0, 0, 1);
          case OR -> PackedOp.linear(op.flags, 1, 1, -1);
          case XOR -> PackedOp.linear(op.flags, 1, 1, -2);
          default -> PackedOp.linear(op.flags, 1, 0, 0);
        };
    return compute(PackedOp.LINEAR, op.d, op.a, op.b, bits, linear);
  }

  private int branchOnFlags(int index) {
    int condition = ops.get(index).condition();
    int kind = flagsBefore(index);
    Relation relation = kind == 0 ? null : onResult(kind, condition);
    if (relation != null) {
      return branch(PackedOp.BRANCH, relation, Value.FLAG_RESULT, ZERO, Flags.bits(kind), 0);
    }
    var _ = testFlags(SPARE_D, condition);
    return branch(PackedOp.BRANCH, Relation.NOT_EQUAL, SPARE_D, ZERO, Integer.SIZE, 0);
  }

  /**
   * The kind of flags that an operation finds, if an earlier one is sure to have set it; else 0.
   */
  private int flagsBefore(int index) {
    for (int i = index - 1; i >= 0; i--) {
      Op op = ops.get(i);
      if (op.code == IrOpcode.CALL || op.writes() && (op.d.slots() & Slot.FLAGS) != 0) {
        break;
      }
      if (op.flags != 0) {
        return op.flags;
      }
    }
    return 0;
  }

  /** A condition as a relation of the result to 0, if it is one. */
  private static @Nullable Relation onResult(int kind, int condition) {
    int test = condition & ~1;
    if (kind == Flags.IMAGE) {
      return null;
    }
    if (test == Flags.SIGN) {
      return Relation.afterSubtraction(Flags.LESS | condition & 1);
    }
    return test == Flags.EQUAL || kind == Flags.kind(Flags.LOGIC, Flags.bits(kind))
        ? Relation.afterSubtraction(condition)
        : null;
  }

  /** Ends the block with its branch and the jump after that. */
  private int branch(int kind, Relation relation, Value a, Value b, int bits, int flags) {
    int first = whole(a, bits);
    int second = operand(b, bits, SPARE_B);
    emit(kind, 0, first, second, b.offset(), PackedOp.condition(relation, bits), flags);
    int next = ops.getLast().a.offset();
    int target = ops.get(ops.size() - 2).d.offset();
    boolean negated = (relation.number & 1) != 0;
    packed.add(
        negated ? target : next, PackedCode.NOWHERE, negated ? next : target, PackedCode.NOWHERE);
    return 2;
  }

  private int jump(Op op) {
    if (!op.a.isConstant()) {
      return other(PackedOp.INDIRECT, op, op.site.linkage == Site.Linkage.RETURN ? 0 : -1);
    }
    emit(PackedOp.JUMP, 0, 0, 0, 0, 0, 0);
    packed.add(op.a.offset(), PackedCode.NOWHERE, 0, 0);
    return 1;
  }

  private int testFlags(Value d, int condition) {
    int kind = condition == Flags.BELOW ? PackedOp.CARRY : PackedOp.TEST_FLAGS;
    return compute(kind, d, ZERO, constant(condition), Integer.SIZE, 0);
  }

  /** d = a, shifted one way or the other by a constant. */
  private int field(Op op, int right, int left) {
    Value a = op.a.offset() == 0 ? op.a : Value.of(whole(op.a, Integer.SIZE));
    Value part = a.field(right & 31, Integer.SIZE);
    int d = op.d.shift() == 0 ? slot(op.d) : op.d.slot();
    int shift = (left & 31) + op.d.shift();
    emit(
        PackedOp.FIELD,
        d,
        part.slot(),
        0,
        part.mask(),
        op.d.shift() == 0 ? mask(op.d) : op.d.mask() << op.d.shift(),
        part.shift() | shift << 8);
    widths[d] = part.bits() + shift;
    return 1;
  }

  private int other(int kind, Op op, int extra) {
    return compute(kind, op.d, op.a, op.b, Integer.SIZE, extra);
  }

  /** An operation that depends on so many bits of its operands. */
  private int compute(int kind, Value d, Value a, Value b, int bits, int extra) {
    int first = whole(a, bits);
    emit(kind, slot(d), first, operand(b, bits, SPARE_B), b.offset(), mask(d), extra);
    finish(
        d,
        kind == PackedOp.CARRY || kind == PackedOp.TEST || kind == PackedOp.TEST_FLAGS
            ? 1
            : Integer.SIZE);
    return 1;
  }

  /** A slot whose low bits are those of a value, offset and all. */
  private int whole(Value value, int bits) {
    int slot = operand(value, bits, SPARE_A);
    if (value.offset() == 0) {
      return slot;
    }
    emit(PackedOp.SUM, SPARE_A, slot, Slot.ZERO, value.offset(), -1, 0);
    return SPARE_A;
  }

  /** The same without the offset. */
  private int operand(Value value, int bits, int spare) {
    if (isPlain(value, bits)) {
      return value.slot();
    }
    emit(PackedOp.FIELD, spare, value.slot(), 0, value.mask(), -1, value.shift());
    return spare;
  }

  private boolean isPlain(Value value, int bits) {
    return value.shift() == 0
        && (value.bits() >= bits
            || value.slot() >= Slot.FIRST_TEMPORARY && widths[value.slot()] <= value.bits());
  }

  private static int slot(Value d) {
    return d.isConstant() || d.shift() != 0 ? Slot.SPARE : d.slot();
  }

  private static int mask(Value d) {
    return slot(d) < Slot.FIRST_TEMPORARY ? d.mask() : -1;
  }

  /** Follows an operation that has written so many bits to the {@link #slot} of d. */
  private void finish(Value d, int bits) {
    widths[slot(d)] = bits;
    if (d.shift() != 0) {
      emit(PackedOp.FIELD, d.slot(), Slot.SPARE, 0, -1, d.mask() << d.shift(), d.shift() << 8);
    }
  }

  private void emit(int kind, int d, int a, int b, int offset, int mask, int extra) {
    packed.add(PackedOp.head(kind, d, a, b), offset, mask, extra);
  }
}
