package mode13.cpu.run;

import java.util.PriorityQueue;
import mode13.cpu.ir.IrOpcode;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Site;
import mode13.cpu.jit.bytecode.HotSpot;
import org.jspecify.annotations.Nullable;

/** Finds the warm blocks of a routine, as many as fit. Sizes are in estimated bytes of bytecode. */
final class RoutineGatherer {
  /** A routine with one caller is not copied but moved, so it may be larger. */
  static final int MAX_OWN_CALLEE = 3500;

  /**
   * Indirect jumps with this many targets in all are an interpreter's, whose handlers belong in one
   * method.
   */
  private static final int WIDE_JUMP = 12;

  /** How much less a huge region is planned for, each time that one has come out too large. */
  private static final int HUGE_STEP = 4000;

  private final BlockCache cache;
  private final CachedBlock root;

  RoutineGatherer(BlockCache cache, CachedBlock root) {
    this.cache = cache;
    this.root = root;
  }

  /** Takes the blocks that follow from {@code start} without entering a call, hottest first. */
  Routine gather(CachedBlock start, @Nullable Routine caller, int most, boolean overlap) {
    var routine = new Routine(caller, start.mode.codeBase());
    int reserved = 0;
    var waiting = new PriorityQueue<CachedBlock>((a, b) -> Integer.compare(b.runs(), a.runs()));
    waiting.add(start);
    while (!waiting.isEmpty()) {
      CachedBlock block = waiting.remove();
      if (routine.blocks.containsKey(block.eip)) {
        continue;
      }
      int extra = overlap ? 0 : ownCalleeSize(block, routine);
      if (routine.size + reserved + block.cost() + extra > most
          && (caller != null || block != start)) {
        routine.complete = false;
        continue;
      }
      routine.blocks.put(block.eip, block);
      routine.size += block.cost();
      reserved += extra;
      for (int eip : Routine.continuations(block)) {
        CachedBlock next = usable(routine.codeBase, eip);
        if (next != null && (overlap || !next.isEntry())) {
          waiting.add(next);
        }
      }
    }
    return routine;
  }

  /**
   * The size of the routine that a block calls, if nothing else calls it and it is small enough.
   */
  private int ownCalleeSize(CachedBlock block, Routine caller) {
    Op last = block.ops.getLast();
    CachedBlock start =
        last.code == IrOpcode.JUMP && Routine.comesBack(last) && last.a.isConstant()
            ? usable(caller.codeBase, last.a.offset())
            : null;
    if (start == null || start.callers != 1) {
      return 0;
    }
    Routine callee = gather(start, caller, MAX_OWN_CALLEE, true);
    return callee.complete ? callee.size : 0;
  }

  @Nullable CachedBlock usable(int codeBase, int eip) {
    CachedBlock block = cache.target(root, codeBase, eip);
    return block != null && block.runs() > 0 && block.isCompilable() ? block : null;
  }

  /**
   * If the routine is an interpreter's loop, as much of it as a huge method holds. Only one region
   * at a time may take a part, or each handler that was left out would start another.
   */
  @Nullable Routine aroundWideJump(Routine part, int maxSize) {
    int targets = 0;
    for (CachedBlock block : part.blocks.values()) {
      targets += block.linkage == Site.Linkage.NONE ? block.ops.getLast().site.targets().length : 0;
      if (targets >= WIDE_JUMP) {
        int most = HotSpot.PLANNED_HUGE_METHOD_SIZE - block.hugeFailures * HUGE_STEP;
        Routine routine = most > maxSize ? gather(root, null, most, true) : null;
        return routine != null
                && (routine.complete || block.units.stream().noneMatch(unit -> unit.huge))
            ? routine
            : null;
      }
    }
    return null;
  }
}
