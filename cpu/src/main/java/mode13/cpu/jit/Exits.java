package mode13.cpu.jit;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mode13.cpu.Cpu;
import mode13.cpu.Fault;
import mode13.cpu.Meter;
import mode13.cpu.ir.Slot;
import mode13.cpu.jit.CompiledCode.Bail;

/** Writes the ways out of a region, and keeps its instruction budget. */
final class Exits {
  private static final ClassDesc METER = HiddenClass.desc(Meter.class);
  private static final ClassDesc FAULT = HiddenClass.desc(Fault.class);
  static final ClassDesc CPU = HiddenClass.desc(Cpu.class);

  /** The parameter that holds the budget. A node takes its whole length from it on entry. */
  private static final int LEFT = 2;

  private record Jump(int eip, int unrun, Label label) {}

  private final CodeBuilder code;
  private final HiddenClass host;
  private final Cpu cpu;

  /** The local that holds the count at which the budget is spent. */
  private final int end;

  private final Label jumped;
  private final List<Jump> jumps = new ArrayList<>();
  private final List<Bail> bails = new ArrayList<>();
  private final List<Label> bailLabels = new ArrayList<>();
  private final Map<Label, Label> handlers = new LinkedHashMap<>();

  Exits(CodeBuilder code, HiddenClass host, Cpu cpu) {
    this.code = code;
    this.host = host;
    this.cpu = cpu;
    end = code.allocateLocal(TypeKind.LONG);
    jumped = code.newLabel();
  }

  List<Bail> bails() {
    return bails;
  }

  void begin() {
    meter().getfield(METER, "count", CD_long).iload(LEFT).i2l().ladd().lstore(end);
  }

  void spend(int instructions) {
    code.iinc(LEFT, -instructions);
  }

  /** Leaves for {@code eip} unless the budget has {@code need} left. */
  void require(int need, int eip, int unrun) {
    // Not a plain comparison, or the host's compiler would spend its time unrolling every loop.
    code.iload(LEFT)
        .loadConstant(need)
        .isub()
        .loadConstant(Integer.MIN_VALUE)
        .iand()
        .ifne(jump(eip, unrun));
  }

  /** Where to go to leave for a known address. */
  Label jump(int eip, int unrun) {
    for (Jump jump : jumps) {
      if (jump.eip == eip && jump.unrun == unrun) {
        return jump.label;
      }
    }
    jumps.add(new Jump(eip, unrun, code.newLabel()));
    return jumps.getLast().label;
  }

  /** Leaves for the address on the stack. */
  void jumpToTop() {
    code.goto_(jumped);
  }

  /** Where to go to hand the line's instruction to the interpreter. */
  Label bail(Node node, Line line) {
    var bail = new Bail(line.op.site, node.instructions - line.index);
    if (bails.isEmpty()
        || bails.getLast().site() != bail.site()
        || bails.getLast().unrun() != bail.unrun()) {
      bails.add(bail);
      bailLabels.add(code.newLabel());
    }
    return bailLabels.getLast();
  }

  /**
   * Writes a call that may fault. The interpreter then runs the instruction again, to deliver it.
   */
  void guarded(Node node, Line line, Runnable call) {
    Label bail = bail(node, line);
    Label start = code.newBoundLabel();
    call.run();
    code.exceptionCatch(
        start, code.newBoundLabel(), handlers.computeIfAbsent(bail, _ -> code.newLabel()), FAULT);
  }

  /** Shows a callee the exact count and EIP. */
  void publish(Node node, Line line) {
    meter()
        .lload(end)
        .iload(LEFT)
        .loadConstant(node.instructions - line.index)
        .iadd()
        .i2l()
        .lsub()
        .putfield(METER, "count", CD_long);
    host.push(code, cpu, CPU);
    code.loadConstant(line.op.site.eip)
        .invokevirtual(CPU, "setEip", MethodTypeDesc.of(CD_void, CD_int));
  }

  /** Takes in what a callee did to the count and the deadline. */
  void resume(Node node, Line line) {
    meter()
        .lload(end)
        .invokevirtual(METER, "earlier", MethodTypeDesc.of(CD_long, CD_long))
        .dup2()
        .lstore(end);
    meter()
        .getfield(METER, "count", CD_long)
        .lsub()
        .l2i()
        .loadConstant(node.instructions - line.index)
        .isub()
        .istore(LEFT);
  }

  /** Writes the stubs, and the one epilogue that they share. */
  void finish(Registers registers) {
    Label epilogue = code.newLabel();
    handlers.forEach((bail, handler) -> code.labelBinding(handler).pop().goto_(bail));
    for (int i = 0; i < bails.size(); i++) {
      code.labelBinding(bailLabels.get(i)).loadConstant(i).goto_(epilogue);
    }
    for (Jump jump : jumps) {
      code.labelBinding(jump.label);
      if (jump.unrun != 0) {
        spend(-jump.unrun);
      }
      code.loadConstant(jump.eip).goto_(jumped);
    }
    code.labelBinding(jumped);
    host.push(code, cpu, CPU);
    code.swap()
        .invokevirtual(CPU, "setEip", MethodTypeDesc.of(CD_void, CD_int))
        .loadConstant(CompiledCode.JUMPED);
    code.labelBinding(epilogue);
    registers.store(Slot.ALL);
    meter().lload(end).iload(LEFT).i2l().lsub().putfield(METER, "count", CD_long).ireturn();
  }

  private CodeBuilder meter() {
    host.push(code, cpu.meter(), METER);
    return code;
  }
}
