package mode13.cpu.interpreter;

import java.util.List;
import mode13.cpu.ir.Helper;
import mode13.cpu.ir.IrOpcode;
import mode13.cpu.ir.Op;
import org.jspecify.annotations.Nullable;

/**
 * An instruction that is only a call of a helper which takes control elsewhere, as INT, IRET and
 * the ROM's traps are. A DOS call is three in a row, so they have a way round the interpreters.
 */
public record Transfer(
    Helper.Action helper, int a, int b, boolean reachesDevice, int eip, int nextEip) {
  /** The last instruction of a block, if it is one. */
  static @Nullable Transfer ending(List<Op> ops) {
    Op op = ops.getLast();
    boolean alone = ops.size() == 1 || ops.get(ops.size() - 2).site != op.site;
    return op.code == IrOpcode.TRANSFER && alone && op.a.isConstant() && op.b.isConstant()
        ? new Transfer(
            (Helper.Action) op.call().helper(),
            op.a.offset(),
            op.b.offset(),
            op.call().effect() == Helper.Effect.DEVICE,
            op.site.eip,
            op.site.nextEip)
        : null;
  }
}
