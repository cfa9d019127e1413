package mode13.cpu.exec;

import static mode13.cpu.ir.Value.ZERO;

import mode13.cpu.Cpu;
import mode13.cpu.Seg;
import mode13.cpu.SegmentWindow;
import mode13.cpu.ir.Flags;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Slot;
import mode13.cpu.ir.Value;
import org.jspecify.annotations.Nullable;

/** An operation, flattened for the interpreter. The steps of a block form a list. */
final class Step {
  // What a step does. The common operations have a kind for each size, so that the one jump that
  // chooses among them is the only one that the host must predict.
  static final int ADD = 0;
  static final int SUB = 1;
  static final int MOVE = 2;
  static final int AND = 3;
  static final int OR = 4;
  static final int XOR = 5;
  static final int SHL = 6;
  static final int LOAD_8 = 7;
  static final int LOAD_16 = 8;
  static final int LOAD_32 = 9;
  static final int STORE_8 = 10;
  static final int STORE_16 = 11;
  static final int STORE_32 = 12;
  static final int CARRY = 13;
  static final int BRANCH = 14;
  static final int BRANCH_FLAGS = 15;
  static final int JUMP = 16;
  static final int UNCOMMON = 17;
  static final int TRANSFER = 18;

  final Op op;
  final int kind;
  final int aMask;
  final int aOffset;
  final int bMask;
  final int bOffset;
  final int dMask;
  final int dKeep;
  final int flags;
  final int addressMask;
  final byte aSlot;
  final byte aShift;
  final byte bSlot;
  final byte bShift;
  final byte dSlot;
  final byte dShift;

  /** Where the lazy flags go: their slots, or if it sets none, spare ones. */
  final byte flagSlot;

  /** 1 on the last step of an instruction. */
  final byte retires;

  /** The number of a condition or relation. */
  final byte test;

  final SegmentWindow window;

  /** The last step of a block leaves it, and names itself here. */
  final Step next;

  Step(Op op, @Nullable Step following, Cpu cpu) {
    this.op = op;
    kind = kindOf(op);
    aSlot = narrowSlot(op.a);
    aShift = (byte) op.a.shift();
    aMask = op.a.mask();
    aOffset = op.a.offset();
    bSlot = narrowSlot(op.b);
    bShift = (byte) op.b.shift();
    bMask = op.b.mask();
    bOffset = op.b.offset();
    // A result that is not wanted, or is not narrow, is merged into a spare slot.
    boolean writes = op.writes() && !op.d.isWide();
    dSlot = writes ? narrowSlot(op.d) : Slot.SPARE + 3;
    dShift = (byte) op.d.shift();
    dMask = op.d.mask() << dShift;
    dKeep = dSlot < Slot.REGISTERS ? ~dMask : 0;
    flags = op.flags;
    flagSlot = (byte) (flags == 0 ? Slot.SPARE : Slot.FLAG_KIND);
    retires = (byte) (following == null || following.op.site != op.site ? 1 : 0);
    next = following == null ? this : following;
    boolean accesses = op.code.accessesMemory();
    window = cpu.segment(accesses ? op.access().segment() : Seg.CS).window();
    addressMask = accesses ? Value.mask(op.access().addressBits()) : 0;
    test =
        (byte)
            (kind == BRANCH ? op.relation().ordinal() : kind == BRANCH_FLAGS ? op.condition() : 0);
  }

  private static int kindOf(Op op) {
    return switch (op.code) {
      case MOVE -> op.b.is(ZERO) ? ADD : MOVE;
      case ADD -> ADD;
      case SUB -> SUB;
      case AND -> AND;
      case OR -> OR;
      case XOR -> XOR;
      case SHL -> SHL;
      case LOAD -> bySize(op, LOAD_8);
      case STORE, STORE_RESERVED -> bySize(op, STORE_8);
      case TEST_FLAGS -> op.condition() == Flags.BELOW ? CARRY : UNCOMMON;
      case BRANCH -> BRANCH;
      case BRANCH_FLAGS -> BRANCH_FLAGS;
      case JUMP, JUMP_FAR -> JUMP;
      case TRANSFER -> TRANSFER;
      default -> UNCOMMON;
    };
  }

  private static int bySize(Op op, int first) {
    int size = op.access().size();
    return size == 8 || op.d.isWide() ? UNCOMMON : first + size / 2;
  }

  private static byte narrowSlot(Value value) {
    return (byte) (value.isWide() ? Slot.ZERO : value.slot());
  }
}
