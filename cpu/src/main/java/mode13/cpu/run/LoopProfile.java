package mode13.cpu.run;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mode13.cpu.Engine;
import mode13.cpu.ir.IrOpcode;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Site;

/** Samples where the processor is, and gives each sample to the smallest loop around it. */
final class LoopProfile {
  /** In instructions. It is prime, so that it keeps step with no loop. */
  static final int INTERVAL = 20_011;

  /** The code from a backward jump's target to the jump. */
  private record Loop(CachedBlock head, int length) {}

  private final Map<Integer, Long> samples = new HashMap<>();
  private long total;

  void sample(int linear, long instructions) {
    samples.merge(linear, instructions, Long::sum);
    total += instructions;
  }

  /** Hottest first. */
  List<HotLoop> report(BlockCache cache, Engine engine) {
    List<Loop> loops = loops(cache.all());
    var spent = new LinkedHashMap<CachedBlock, Long>();
    samples.forEach(
        (linear, instructions) ->
            loops.stream()
                .filter(loop -> Integer.compareUnsigned(linear - loop.head.linear, loop.length) < 0)
                .findFirst()
                .ifPresent(loop -> spent.merge(loop.head, instructions, Long::sum)));
    var report = new ArrayList<HotLoop>();
    spent.forEach(
        (head, instructions) ->
            report.add(
                new HotLoop(
                    head.mode.codeBase(),
                    head.eip,
                    (double) instructions / total,
                    verdict(head, engine))));
    report.sort(Comparator.comparingDouble(HotLoop::share).reversed());
    return report;
  }

  /** Shortest first. */
  private static List<Loop> loops(List<CachedBlock> blocks) {
    var byAddress = new HashMap<Integer, CachedBlock>();
    blocks.forEach(
        block -> byAddress.merge(block.linear, block, (a, b) -> a.runs() >= b.runs() ? a : b));
    var loops = new ArrayList<Loop>();
    for (CachedBlock block : blocks) {
      for (Op op : block.ops) {
        boolean jumps =
            op.code == IrOpcode.BRANCH
                || op.code == IrOpcode.BRANCH_FLAGS
                || op.code == IrOpcode.JUMP;
        if (jumps
            && op.target().isConstant()
            && op.site.linkage == Site.Linkage.NONE
            && op.target().offset() <= op.site.eip) {
          CachedBlock head = byAddress.get(block.mode.codeBase() + op.target().offset());
          if (head != null) {
            loops.add(new Loop(head, op.site.nextEip - head.eip));
          }
        }
      }
    }
    loops.sort(Comparator.comparingInt(Loop::length));
    return loops;
  }

  private static String verdict(CachedBlock head, Engine engine) {
    for (CompilationUnit unit : head.units.reversed()) {
      if (unit.isInstalled() && !unit.optimised) {
        return "compiled quickly: it did not run long enough to be optimised or vectorised";
      }
      if (unit.isInstalled()) {
        return unit.region
            .loops()
            .getOrDefault(head.eip, () -> "compiled; not vectorised: it is not an innermost loop")
            .get();
      }
    }
    if (engine == Engine.INTERPRETER) {
      return "interpreted: the JIT is off";
    }
    if (head.breakpoint) {
      return "interpreted: it has a breakpoint";
    }
    return head.compilations == 0
        ? "interpreted: it did not run often enough to be worth compiling"
        : head.awaited > 0
            ? "interpreted: the run ended while it was being compiled"
            : "interpreted: its code changed after it was compiled";
  }
}
