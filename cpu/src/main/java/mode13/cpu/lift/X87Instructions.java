package mode13.cpu.lift;

import static com.github.icedland.iced.x86.Mnemonic.*;
import static mode13.cpu.ir.Value.ZERO;
import static mode13.cpu.ir.Value.constant;

import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Register;
import mode13.cpu.ir.Address;
import mode13.cpu.ir.Builder;
import mode13.cpu.ir.Flags;
import mode13.cpu.ir.Helper;
import mode13.cpu.ir.Helper.Effect;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Slot;
import mode13.cpu.ir.Value;
import mode13.cpu.x87.Arithmetic;
import mode13.cpu.x87.Comparisons;
import mode13.cpu.x87.Constant;
import mode13.cpu.x87.Environment;
import mode13.cpu.x87.Loads;
import mode13.cpu.x87.Moves;
import mode13.cpu.x87.Scaling;
import mode13.cpu.x87.Stores;
import mode13.cpu.x87.Transcendentals;

/**
 * The x87's instructions, with WAIT and EMMS.
 *
 * <p>Each becomes a few calls of small helpers with constant arguments: one notes the instruction,
 * one latches the source operand, and one does the work.
 */
final class X87Instructions {
  private static final int FIRST_ESCAPE = 0xD8;

  private final Operands x;
  private final Builder ir;
  private final int mnemonic;

  /** The low three bits of the escape byte, and the ModRM byte. */
  private final int opcode;

  private X87Instructions(Operands x, int opcode) {
    this.x = x;
    this.ir = x.ir;
    this.mnemonic = x.instruction.getMnemonic();
    this.opcode = opcode;
  }

  /** Returns false if the instruction is not of this family. */
  static boolean lift(Operands x) {
    int mnemonic = x.instruction.getMnemonic();
    if (mnemonic == WAIT) {
      x.ir.run(Effect.COPROCESSOR, Slot.NONE, (cpu, _, _) -> cpu.fpu().await(), ZERO, ZERO);
      return true;
    }
    if (mnemonic == EMMS) {
      x.ir.run(Effect.COPROCESSOR, Slot.MMX, (cpu, _, _) -> cpu.fpu().endMmx(), ZERO, ZERO);
      return true;
    }
    int escape = x.opcodeByte(0);
    if ((escape & ~7) != FIRST_ESCAPE || mnemonic == FISTTP) {
      return false;
    }
    new X87Instructions(x, (escape & 7) << 8 | x.opcodeByte(1)).lift();
    return true;
  }

  private void lift() {
    if (!isPrepared()) {
      run((cpu, _, _) -> cpu.fpu().prepare());
    }
    if (!(arithmetic() || transfer() || comparison() || control())) {
      begin();
      stackOnly();
    }
  }

  /**
   * Whether an x87 instruction comes earlier in the block, with no MMX or system instruction since.
   */
  private boolean isPrepared() {
    for (Op op : ir.ops().reversed()) {
      if (op.detail instanceof Op.Call call && call.effect() == Effect.COPROCESSOR) {
        return (call.slots() & Slot.MMX) != 0;
      }
      if (op.d.slot() == Slot.MMX_EFFECTS) {
        return false;
      }
    }
    return false;
  }

  private boolean arithmetic() {
    // The helpers go by the operand other than ST(0), so a result in ST(i) reverses the order.
    int destination = x.instruction.getOpCount() == 2 ? register(0) : 0;
    boolean reversed =
        switch (mnemonic) {
          case FSUBR, FSUBRP, FISUBR, FDIVR, FDIVRP, FIDIVR -> destination == 0;
          default -> destination != 0;
        };
    Helper.Action operation =
        switch (mnemonic) {
          case FADD, FADDP, FIADD -> (cpu, i, pops) -> Arithmetic.add(cpu.fpu(), i, pops);
          case FMUL, FMULP, FIMUL -> (cpu, i, pops) -> Arithmetic.multiply(cpu.fpu(), i, pops);
          case FSUB, FSUBP, FISUB, FSUBR, FSUBRP, FISUBR ->
              reversed
                  ? (cpu, i, pops) -> Arithmetic.subtractReversed(cpu.fpu(), i, pops)
                  : (cpu, i, pops) -> Arithmetic.subtract(cpu.fpu(), i, pops);
          case FDIV, FDIVP, FIDIV, FDIVR, FDIVRP, FIDIVR ->
              reversed
                  ? (cpu, i, pops) -> Arithmetic.divideReversed(cpu.fpu(), i, pops)
                  : (cpu, i, pops) -> Arithmetic.divide(cpu.fpu(), i, pops);
          default -> null;
        };
    if (operation != null) {
      latchSource();
      run(operation, destination, pops());
    }
    return operation != null;
  }

  private boolean transfer() {
    switch (mnemonic) {
      case FLD, FILD, FBLD -> latchSource();
      case FLDZ -> latchInteger(0);
      case FLD1 -> latchInteger(1);
      case FLDPI -> latchConstant(Constant.PI);
      case FLDL2E -> latchConstant(Constant.LOG2_E);
      case FLDL2T -> latchConstant(Constant.LOG2_10);
      case FLDLG2 -> latchConstant(Constant.LOG10_2);
      case FLDLN2 -> latchConstant(Constant.LN_2);
      case FST, FSTP, FIST, FISTP, FBSTP -> {
        store();
        return true;
      }
      default -> {
        return false;
      }
    }
    run((cpu, _, _) -> Loads.push(cpu.fpu()));
    return true;
  }

  private boolean comparison() {
    boolean quiet =
        switch (mnemonic) {
          case FUCOM, FUCOMP, FUCOMPP, FUCOMI, FUCOMIP -> true;
          default -> false;
        };
    switch (mnemonic) {
      case FCOM, FCOMP, FCOMPP, FICOM, FICOMP, FUCOM, FUCOMP, FUCOMPP -> latchSource();
      case FTST -> latchInteger(0);
      case FCOMI, FCOMIP, FUCOMI, FUCOMIP -> {
        latchSource();
        ir.setStatus(
            call((cpu, pops, _) -> Comparisons.compareToFlags(cpu.fpu(), quiet, pops), pops()));
        return true;
      }
      default -> {
        return false;
      }
    }
    run((cpu, pops, _) -> Comparisons.compare(cpu.fpu(), quiet, pops), pops(), 0);
    return true;
  }

  /** These leave the instruction and data pointers alone. Those named FN do not wait. */
  private boolean control() {
    switch (mnemonic) {
      case FNINIT -> run((cpu, _, _) -> cpu.fpu().initialise());
      case FNCLEX -> run((cpu, _, _) -> cpu.fpu().clearExceptions());
      case FNSTSW -> x.write(0, call((cpu, _, _) -> cpu.fpu().readStatus(), 0));
      case FNSTCW -> x.write(0, call((cpu, _, _) -> cpu.fpu().controlWord(), 0));
      case FLDCW -> {
        run((cpu, _, _) -> cpu.fpu().checkError());
        run((cpu, word, _) -> cpu.fpu().setControlWord(word), x.read(0), ZERO);
      }
      case FNSTENV, FNSAVE -> {
        Environment image = new Environment(x.memorySize());
        useImage((cpu, offset, segment) -> image.store(cpu.fpu(), offset, segment));
      }
      case FLDENV, FRSTOR -> {
        Environment image = new Environment(x.memorySize());
        run((cpu, _, _) -> cpu.fpu().checkError());
        useImage((cpu, offset, segment) -> image.load(cpu.fpu(), offset, segment));
      }
      // Only the 8087 and the 287 need these.
      case FNENI, FNDISI, FNSETPM -> {}
      default -> {
        return false;
      }
    }
    return true;
  }

  private void stackOnly() {
    int i = opcode & 7;
    switch (mnemonic) {
      case FNOP -> {}
      case FSTPNCE -> run((cpu, n, _) -> Moves.storeUnchecked(cpu.fpu(), n), i, 0);
      case FXCH -> run((cpu, n, _) -> Moves.exchange(cpu.fpu(), n), i, 0);
      case FCHS -> run((cpu, _, _) -> Moves.changeSign(cpu.fpu()));
      case FABS -> run((cpu, _, _) -> Moves.clearSign(cpu.fpu()));
      case FFREE, FFREEP -> run((cpu, n, pops) -> Moves.free(cpu.fpu(), n, pops), i, pops());
      case FINCSTP, FDECSTP ->
          run((cpu, step, _) -> Moves.rotate(cpu.fpu(), step), mnemonic == FINCSTP ? 1 : -1, 0);
      case FCMOVB, FCMOVNB -> moveIf(Flags.BELOW, mnemonic == FCMOVNB);
      case FCMOVE, FCMOVNE -> moveIf(Flags.EQUAL, mnemonic == FCMOVNE);
      case FCMOVBE, FCMOVNBE -> moveIf(Flags.BELOW_OR_EQUAL, mnemonic == FCMOVNBE);
      case FCMOVU, FCMOVNU -> moveIf(Flags.PARITY, mnemonic == FCMOVNU);
      case FXAM -> run((cpu, _, _) -> Comparisons.examine(cpu.fpu()));
      case FSQRT -> run((cpu, _, _) -> Arithmetic.squareRoot(cpu.fpu()));
      case FRNDINT -> run((cpu, _, _) -> Scaling.roundToInteger(cpu.fpu()));
      case FSCALE -> run((cpu, _, _) -> Scaling.scale(cpu.fpu()));
      case FXTRACT -> run((cpu, _, _) -> Scaling.extract(cpu.fpu()));
      case FPREM -> run((cpu, _, _) -> Scaling.remainder(cpu.fpu(), false));
      case FPREM1 -> run((cpu, _, _) -> Scaling.remainder(cpu.fpu(), true));
      case FSIN -> run((cpu, _, _) -> Transcendentals.sine(cpu.fpu(), 0));
      case FCOS -> run((cpu, _, _) -> Transcendentals.sine(cpu.fpu(), 1));
      case FSINCOS -> run((cpu, _, _) -> Transcendentals.sineAndCosine(cpu.fpu(), false));
      case FPTAN -> run((cpu, _, _) -> Transcendentals.sineAndCosine(cpu.fpu(), true));
      case FPATAN -> run((cpu, _, _) -> Transcendentals.arctangent(cpu.fpu()));
      case F2XM1 -> run((cpu, _, _) -> Transcendentals.exp2MinusOne(cpu.fpu()));
      case FYL2X -> run((cpu, _, _) -> Transcendentals.logarithm(cpu.fpu()));
      case FYL2XP1 -> run((cpu, _, _) -> Transcendentals.logarithmOfOnePlus(cpu.fpu()));
      default -> x.invalid();
    }
  }

  private void moveIf(int condition, boolean negated) {
    run(
        (cpu, i, holds) -> Moves.moveIf(cpu.fpu(), i, holds),
        constant(opcode & 7),
        ir.testFlags(negated ? condition + 1 : condition));
  }

  private void latchSource() {
    if (!hasMemoryOperand()) {
      begin();
      // FCOMPP and FUCOMPP name no register, but their encodings end in 1 too.
      run((cpu, i, _) -> Loads.register(cpu.fpu(), i), opcode & 7, 0);
      return;
    }
    int size = x.memorySize();
    Value value = ir.load(x.address(), Math.min(size, 8));
    Value upper = size > 8 ? ir.load(x.address().plus(8), 2) : ZERO;
    begin();
    switch (x.instruction.getMemorySize()) {
      case MemorySize.INT16 -> run((cpu, n, _) -> Loads.integer(cpu.fpu(), (short) n), value, ZERO);
      case MemorySize.INT32 -> run((cpu, n, _) -> Loads.integer(cpu.fpu(), n), value, ZERO);
      case MemorySize.FLOAT32 -> run((cpu, bits, _) -> Loads.float32(cpu.fpu(), bits), value, ZERO);
      case MemorySize.INT64 -> runWide((cpu, n, _) -> Loads.integer(cpu.fpu(), n), value, ZERO);
      case MemorySize.FLOAT64 ->
          runWide((cpu, bits, _) -> Loads.float64(cpu.fpu(), bits), value, ZERO);
      case MemorySize.FLOAT80 ->
          runWide((cpu, low, high) -> Loads.float80(cpu.fpu(), low, high), value, upper);
      default -> runWide((cpu, low, high) -> Loads.decimal(cpu.fpu(), low, high), value, upper);
    }
  }

  private void latchInteger(int value) {
    begin();
    run((cpu, n, _) -> Loads.integer(cpu.fpu(), n), value, 0);
  }

  private void latchConstant(Constant constant) {
    begin();
    run((cpu, _, _) -> Loads.constant(cpu.fpu(), constant));
  }

  private void store() {
    if (!hasMemoryOperand()) {
      begin();
      run((cpu, i, pops) -> Moves.store(cpu.fpu(), i, pops), opcode & 7, pops());
      return;
    }
    int size = x.memorySize();
    Address address = x.address();
    ir.reserve(address, Math.min(size, 8));
    if (size > 8) {
      ir.reserve(address.plus(8), 2);
    }
    begin();
    Value value =
        ir.callWide(Effect.COPROCESSOR, Slot.MMX, conversion(size), ZERO, constant(pops()));
    ir.storeReserved(address, Math.min(size, 8), size < 8 ? ir.split(value, 0) : value);
    if (size > 8) {
      ir.storeReserved(address.plus(8), 2, call((cpu, _, _) -> Stores.upperWord(cpu.fpu()), 0));
    }
  }

  private Helper.Wide conversion(int size) {
    int segment = x.dataSegment().ordinal();
    return switch (x.instruction.getMemorySize()) {
      case MemorySize.FLOAT32 -> (cpu, _, pops) -> Stores.float32(cpu.fpu(), segment, pops);
      case MemorySize.FLOAT64 -> (cpu, _, pops) -> Stores.float64(cpu.fpu(), segment, pops);
      case MemorySize.FLOAT80 -> (cpu, _, _) -> Stores.float80(cpu.fpu(), segment);
      case MemorySize.BCD -> (cpu, _, _) -> Stores.decimal(cpu.fpu(), segment);
      default -> (cpu, _, pops) -> Stores.integer(cpu.fpu(), size, segment, pops);
    };
  }

  private void begin() {
    run((cpu, eip, bits) -> cpu.fpu().begin(eip, bits), ir.site().eip, opcode);
    if (hasMemoryOperand()) {
      run((cpu, offset, segment) -> cpu.fpu().noteData(offset, segment), x.offset(), dataSegment());
    }
  }

  private void useImage(Helper.Action helper) {
    ir.run(Effect.CONTROL, Slot.MMX, helper, x.offset(), dataSegment());
  }

  private Value dataSegment() {
    return constant(x.dataSegment().ordinal());
  }

  private boolean hasMemoryOperand() {
    return (opcode & 0xC0) != 0xC0;
  }

  private int register(int operand) {
    return x.instruction.getOpRegister(operand) - Register.ST0;
  }

  private int pops() {
    return switch (mnemonic) {
      case FCOMPP, FUCOMPP -> 2;
      case FADDP, FMULP, FSUBP, FSUBRP, FDIVP, FDIVRP, FSTP, FISTP, FFREEP -> 1;
      case FCOMP, FICOMP, FUCOMP, FCOMIP, FUCOMIP -> 1;
      default -> 0;
    };
  }

  private void run(Helper.Action helper) {
    run(helper, ZERO, ZERO);
  }

  private void run(Helper.Action helper, int a, int b) {
    run(helper, constant(a), constant(b));
  }

  private void run(Helper.Action helper, Value a, Value b) {
    ir.run(Effect.COPROCESSOR, Slot.MMX, helper, a, b);
  }

  private void runWide(Helper.Wide helper, Value a, Value b) {
    ir.callWide(Effect.COPROCESSOR, Slot.MMX, helper, a, b);
  }

  private Value call(Helper.Narrow helper, int a) {
    return ir.call(Effect.COPROCESSOR, Slot.MMX, helper, constant(a), ZERO);
  }
}
