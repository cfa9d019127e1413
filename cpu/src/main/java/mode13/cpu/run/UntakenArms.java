package mode13.cpu.run;

import java.util.ArrayList;
import java.util.List;
import mode13.cpu.ir.IrOpcode;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Site;

/**
 * Lifts the ways through a short loop that have not been taken yet. A region would have exits in
 * their place, and a loop with more than one exit cannot be vectorised.
 */
final class UntakenArms {
  private static final int MAX_BLOCKS = 10;

  /** In bytes. */
  private static final int MAX_LOOP = 512;

  private UntakenArms() {}

  /** {@code root} is the block at CS:EIP. Returns false if making room has dropped it. */
  static boolean lift(BlockCache cache, CachedBlock root) {
    var found = new ArrayList<>(List.of(root));
    int start = 0;
    int end = 0;
    for (int i = 0; i < found.size() && end == 0; i++) {
      CachedBlock block = found.get(i);
      for (int eip : targets(block)) {
        CachedBlock next = cache.target(root, root.mode.codeBase(), eip);
        int after = block.ops.getLast().site.nextEip;
        if (eip <= root.eip && root.eip < after && after - eip <= MAX_LOOP) {
          start = eip;
          end = after;
        } else if (next != null
            && eip > block.eip
            && found.size() < MAX_BLOCKS
            && !found.contains(next)) {
          found.add(next);
        }
      }
    }
    var inside = new ArrayList<>(end == 0 ? List.<Integer>of() : List.of(start));
    for (int i = 0; i < inside.size() && i < MAX_BLOCKS; i++) {
      CachedBlock block = cache.inCurrentMode(inside.get(i));
      if (block == null) {
        continue;
      }
      if (block.runs() == 0) {
        block.countRun();
      }
      for (int eip : targets(block)) {
        if (eip > block.eip && eip < end && !inside.contains(eip)) {
          inside.add(eip);
        }
      }
    }
    return cache.target(root, root.mode.codeBase(), root.eip) == root;
  }

  /** Where its branch and its jump go. A call or a return goes nowhere that matters here. */
  private static List<Integer> targets(CachedBlock block) {
    var targets = new ArrayList<Integer>();
    for (Op op : block.ops.subList(Math.max(block.ops.size() - 2, 0), block.ops.size())) {
      boolean near = op.code.flow == IrOpcode.Flow.BRANCH || op.code == IrOpcode.JUMP;
      if (near && op.target().isConstant() && op.site.linkage == Site.Linkage.NONE) {
        targets.add(op.target().offset());
      }
    }
    return targets;
  }
}
