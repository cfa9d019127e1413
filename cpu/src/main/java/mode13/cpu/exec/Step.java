package mode13.cpu.exec;

import mode13.cpu.Cpu;
import mode13.cpu.Seg;
import mode13.cpu.Segment;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Opcode;
import mode13.cpu.ir.Slot;
import mode13.cpu.ir.Value;
import org.jspecify.annotations.Nullable;

/** An operation, flattened for the interpreter. The steps of a block form a list. */
final class Step {
  final Op op;
  final Opcode code;
  final int aSlot;
  final int aShift;
  final int aMask;
  final int aOffset;
  final int bSlot;
  final int bShift;
  final int bMask;
  final int bOffset;
  final int dSlot;
  final int dShift;
  final int dMask;
  final int dKeep;
  final int flags;

  /** 1 on the last step of an instruction. */
  final int retires;

  /** The size of a memory operand, or the number of a condition or relation. */
  final int number;

  final int addressMask;
  final Segment segment;

  /** The last step of a block leaves it, and names itself here. */
  final Step next;

  Step(Op op, @Nullable Step following, Cpu cpu) {
    this.op = op;
    code = op.code;
    aSlot = narrowSlot(op.a);
    aShift = op.a.shift();
    aMask = op.a.mask();
    aOffset = op.a.offset();
    bSlot = narrowSlot(op.b);
    bShift = op.b.shift();
    bMask = op.b.mask();
    bOffset = op.b.offset();
    // A result that is not wanted, or is not narrow, goes to the zero slot with an empty mask.
    dSlot = narrowSlot(op.d);
    dShift = op.d.shift();
    dMask = op.writes() && !op.d.isWide() ? op.d.mask() << dShift : 0;
    dKeep = dSlot < Slot.REGISTERS || dMask == 0 ? ~dMask : 0;
    flags = op.flags;
    retires = following == null || following.op.site != op.site ? 1 : 0;
    next = following == null ? this : following;
    boolean accesses = code.accessesMemory();
    segment = cpu.segment(accesses ? op.access().segment() : Seg.CS);
    addressMask = accesses ? Value.mask(op.access().addressBits()) : 0;
    number =
        switch (code) {
          case TEST, BRANCH -> op.relation().ordinal();
          case TEST_FLAGS, BRANCH_FLAGS -> op.condition();
          default -> accesses ? op.access().size() : 0;
        };
  }

  private static int narrowSlot(Value value) {
    return value.isWide() ? Slot.ZERO : value.slot();
  }
}
