package mode13.cpu.jit;

import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.util.Objects.requireNonNull;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import mode13.cpu.Cpu;
import mode13.cpu.Segment;
import mode13.cpu.ir.Helper;
import mode13.cpu.x87.DataType;
import mode13.cpu.x87.Fpu;
import mode13.cpu.x87.Operation;
import mode13.cpu.x87.StackInstruction;
import mode13.cpu.x87.StackRun;
import org.jspecify.annotations.Nullable;

/**
 * Writes the method for a {@link StackRun}. Pushes, pops and exchanges only rename its locals, and
 * the registers are written once, at the end. They are numbered here from the TOP that it starts
 * at.
 */
final class X87RunWriter {
  private static final ClassDesc FPU = HiddenClass.desc(Fpu.class);
  private static final ClassDesc RUN = HiddenClass.desc(StackRun.class);
  private static final ClassDesc TYPE = HiddenClass.desc(DataType.class);
  private static final ClassDesc OPERATION = HiddenClass.desc(Operation.class);
  private static final ClassDesc SEGMENT = HiddenClass.desc(Segment.class);
  private static final MethodTypeDesc CALL = MethodTypeDesc.of(CD_long, Exits.CPU, CD_long, CD_int);

  // The method's parameters.
  private static final int CPU = 1;
  private static final int BITS = 2;
  private static final int OFFSET = 4;

  /** The superclass of generated code. */
  abstract static class Code implements Helper.Wide {}

  /** The locals that hold a number. */
  private record Held(int head, int significand) {}

  private final CodeBuilder code;
  private final HiddenClass host;
  private final Cpu cpu;
  private final StackRun run;
  private final int startTop;
  private final @Nullable Held[] registers = new Held[Fpu.REGISTERS];

  /** Gets the EMPTY bit if a register is not tagged as the instructions need. */
  private final int misfit;

  private final X87Tags tags;
  private int top;
  private int written;

  private X87RunWriter(CodeBuilder code, HiddenClass host, Cpu cpu, StackRun run) {
    this.code = code;
    this.host = host;
    this.cpu = cpu;
    this.run = run;
    startTop = code.allocateLocal(TypeKind.INT);
    misfit = code.allocateLocal(TypeKind.INT);
    tags = new X87Tags(run.instructions);
  }

  static Helper.Wide write(Cpu cpu, StackRun run) {
    if (new X87Tags(run.instructions).alwaysFaults) {
      return run::runOneByOne;
    }
    var host = new HiddenClass("GuestX87");
    return requireNonNull(
        host.define(
            Code.class, "call", CALL, code -> new X87RunWriter(code, host, cpu, run).write()));
  }

  private void write() {
    Label unfit = code.newLabel();
    int flags = code.allocateLocal(TypeKind.INT);
    readRegisters();
    fpu()
        .iload(misfit)
        .invokevirtual(FPU, "canFuse", MethodTypeDesc.of(CD_boolean, CD_int))
        .ifeq(unfit);
    fpu().invokevirtual(FPU, "flags", MethodTypeDesc.of(CD_int)).istore(flags);
    for (int i = 0; i < run.instructions.size(); i++) {
      instruction(i);
    }
    fpu().iload(flags).invokevirtual(FPU, "undoIfError", MethodTypeDesc.of(CD_void, CD_int));
    writeRegisters();
    notePointers();
    code.lload(BITS).lreturn();

    host.push(code.labelBinding(unfit), run, RUN);
    code.aload(CPU).lload(BITS).iload(OFFSET).invokevirtual(RUN, "runOneByOne", CALL).lreturn();
  }

  private void readRegisters() {
    fpu().invokevirtual(FPU, "top", MethodTypeDesc.of(CD_int)).istore(startTop);
    code.iconst_0().istore(misfit);
    for (int r = 0; r < Fpu.REGISTERS; r++) {
      if ((tags.mustBeFull >> r & 1) != 0) {
        Held number = allocate();
        significand(r).laload().lstore(number.significand);
        head(r).iaload().dup().istore(number.head).iload(misfit).ior().istore(misfit);
        registers[r] = number;
      } else if ((tags.mustBeEmpty >> r & 1) != 0) {
        head(r).iaload().iconst_m1().ixor().iload(misfit).ior().istore(misfit);
      }
    }
  }

  private void instruction(int index) {
    StackInstruction instruction = run.instructions.get(index);
    Operation operation = instruction.operation();
    DataType type = instruction.type();
    if (operation == null) {
      host.push(code, requireNonNull(type), TYPE);
      fpu();
      push(st(0)).invokevirtual(TYPE, "store", MethodTypeDesc.of(CD_long, FPU, CD_int, CD_long));
      code.lstore(BITS);
    } else {
      operate(instruction, operation, type == null ? st(instruction.source()) : load(index, type));
    }
    top += instruction.pops();
  }

  private void operate(StackInstruction instruction, Operation operation, Held b) {
    Held a = operation == Operation.PUSH ? b : st(0);
    host.push(code, operation, OPERATION);
    fpu();
    push(a);
    push(b)
        .invokevirtual(
            OPERATION, "apply", MethodTypeDesc.of(CD_long, FPU, CD_int, CD_long, CD_int, CD_long));
    Held result = takeResult();
    if (operation == Operation.PUSH) {
      top--;
    } else if (operation == Operation.EXCHANGE) {
      setSt(instruction.source(), a);
    }
    if (operation.hasResult()) {
      setSt(instruction.destination(), result);
    }
  }

  private Held load(int index, DataType type) {
    host.push(code, type, TYPE);
    fpu();
    if (index == run.instructions.size() - 1) {
      code.lload(BITS);
    } else {
      host.push(code, run.operands, CD_long.arrayType());
      code.loadConstant(index).laload();
    }
    code.invokevirtual(TYPE, "load", MethodTypeDesc.of(CD_long, FPU, CD_long));
    return takeResult();
  }

  /** A register that has been popped keeps its contents, which FNSAVE and MMX can see. */
  private void writeRegisters() {
    for (int r = 0; r < Fpu.REGISTERS; r++) {
      Held number = registers[r];
      boolean changed = (written >> r & 1) != 0;
      boolean popped = (tags.empty >> r & 1) != 0;
      if (number != null && changed) {
        significand(r).lload(number.significand).lastore();
      }
      if (number != null && (changed || popped)) {
        head(r).iload(number.head).loadConstant(popped ? Fpu.EMPTY_TAG : 0).ior().iastore();
      }
    }
    fpu();
    physical(top).invokevirtual(FPU, "setTop", MethodTypeDesc.of(CD_void, CD_int));
  }

  private void notePointers() {
    StackInstruction last = run.instructions.getLast();
    fpu().loadConstant(last.eip()).loadConstant(last.opcode());
    code.invokevirtual(FPU, "begin", MethodTypeDesc.of(FPU, CD_int, CD_int)).pop();
    for (int i = run.instructions.size() - 1; i >= 0; i--) {
      int segment = run.instructions.get(i).segment();
      if (segment != StackInstruction.NO_SEGMENT) {
        fpu();
        pushOffset(i);
        host.push(code, cpu.segment(segment), SEGMENT);
        code.invokevirtual(FPU, "noteData", MethodTypeDesc.of(CD_void, CD_int, SEGMENT));
        return;
      }
    }
  }

  private void pushOffset(int index) {
    if (index == run.instructions.size() - 1) {
      code.iload(OFFSET);
    } else {
      host.push(code, run.offsets, CD_int.arrayType());
      code.loadConstant(index).iaload();
    }
  }

  private Held st(int i) {
    return requireNonNull(registers[top + i & 7]);
  }

  private void setSt(int i, Held number) {
    registers[top + i & 7] = number;
    written |= 1 << (top + i & 7);
  }

  private Held allocate() {
    return new Held(code.allocateLocal(TypeKind.INT), code.allocateLocal(TypeKind.LONG));
  }

  private Held takeResult() {
    Held result = allocate();
    code.lstore(result.significand);
    fpu().invokevirtual(FPU, "resultHead", MethodTypeDesc.of(CD_int)).istore(result.head);
    return result;
  }

  private CodeBuilder push(Held number) {
    return code.iload(number.head).lload(number.significand);
  }

  private CodeBuilder fpu() {
    host.push(code, cpu.fpu(), FPU);
    return code;
  }

  /** Pushes the array and the index of a register's head. */
  private CodeBuilder head(int r) {
    host.push(code, cpu.fpu().heads(), CD_int.arrayType());
    return physical(r);
  }

  private CodeBuilder significand(int r) {
    host.push(code, cpu.wideSlots(), CD_long.arrayType());
    return physical(r);
  }

  private CodeBuilder physical(int r) {
    return code.iload(startTop).loadConstant(r).iadd().loadConstant(7).iand();
  }
}
