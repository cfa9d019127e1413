package mode13.cpu.run;

import static java.util.Objects.requireNonNull;
import static mode13.cpu.ir.IrBuilder.DISCARD;
import static mode13.cpu.ir.Value.ZERO;
import static mode13.cpu.ir.Value.constant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import mode13.cpu.ir.IrOpcode;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Site;
import mode13.cpu.jit.bytecode.HostTiers;
import mode13.cpu.jit.region.DraftNode;
import mode13.cpu.jit.region.Region;
import mode13.cpu.jit.region.RegionBuilder;
import mode13.cpu.state.Cpu;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the blocks of a region: the warm part of the routine that a hot block is in, with copies
 * of the small routines that it calls.
 */
final class RegionPlanner {
  /** In estimated bytes of bytecode, as is every size here. A larger callee is worth no copy. */
  private static final int MAX_CALLEE = 1200;

  /** The same for a quick compilation, whose cost counts for more than its speed. */
  private static final int MAX_QUICK_CALLEE = 400;

  /** A call that compiled code has made this often is hot, and worth a larger copy. */
  private static final int HOT_CALLS = 3000;

  private static final int MAX_HOT_CALLEE = 3000;

  /** The room for those, besides the region's own, where methods may be huge. */
  private static final int HOT_ROOM = 4000;

  /** The same for x87 code, which is long, and loses most by leaving its region. */
  private static final int X87_ROOM = 10_000;

  private static final int MAX_DEPTH = 4;
  private static final int MAX_VERSIONS = 8;

  /** A block as it stands in one copy of a routine. */
  private record Copy(Routine routine, CachedBlock block, DraftNode node, List<Op> ops) {}

  private final Cpu cpu;
  private final BlockCache cache;
  private final RegionChain chain;
  private final CachedBlock root;
  private final RoutineGatherer gatherer;

  private final List<Routine> routines = new ArrayList<>();
  private final List<DraftNode> entries = new ArrayList<>();
  private final Queue<Copy> calls =
      new PriorityQueue<>((a, b) -> Long.compare(timesMade(b), timesMade(a)));
  private final Set<CachedBlock> members = new LinkedHashSet<>();
  private final int maxSize;
  private final boolean optimised;
  private final int hotRoom;
  private final int x87Room;
  private int room;

  RegionPlanner(
      Cpu cpu,
      BlockCache cache,
      RegionChain chain,
      CachedBlock root,
      int maxSize,
      boolean optimised) {
    this.optimised = optimised;
    this.cpu = cpu;
    this.cache = cache;
    this.chain = chain;
    this.root = root;
    gatherer = new RoutineGatherer(cache, root);
    this.maxSize = maxSize;
    room = maxSize;
    hotRoom = optimised && HostTiers.isOpen() ? HOT_ROOM >> root.oversized : 0;
    x87Room = HostTiers.isOpen() ? X87_ROOM >> root.oversized : 0;
  }

  CompilationUnit plan() {
    // A routine too large for one region is shared out, so that it is not compiled over and over.
    Routine whole = gatherer.gather(root, null, room, true);
    if (!whole.complete && root.hasX87()) {
      whole = gatherer.gather(root, null, room + x87Room, true);
    }
    Routine huge =
        !whole.complete && optimised && HostTiers.isOpen()
            ? gatherer.aroundWideJump(whole, maxSize)
            : null;
    Routine main =
        huge != null ? huge : whole.complete ? whole : gatherer.gather(root, null, room, false);
    room = huge != null ? huge.size : room;
    add(main);
    entries.add(requireNonNull(main.nodes.get(root.eip)));
    while (!calls.isEmpty()) {
      follow(calls.remove(), main);
    }
    routines.forEach(Routine::linkReturns);
    if (huge != null) {
      takeOverHandlers(huge);
    }
    var graph = new RegionBuilder(entries);
    graph.enterAtLoops(main.nodes.values());
    Region region =
        graph.build(SegmentAssumptions.windows(cpu, cache, root, main.blocks.values()), Map.of());
    var entryBlocks = new ArrayList<CachedBlock>();
    for (int entry : region.entries()) {
      entryBlocks.add(requireNonNull(main.blocks.get(region.nodes().get(entry).eip())));
    }
    var unit =
        new CompilationUnit(
            region, entryBlocks, List.copyOf(main.blocks.values()), List.copyOf(members), chain);
    unit.optimised = optimised || region.isNumerical();
    unit.huge = huge != null;
    for (Routine routine : routines) {
      unit.estimate += routine.size;
    }
    unit.claimDataRanges(cache);
    return unit;
  }

  private void add(Routine routine) {
    routines.add(routine);
    room -= routine.size;
    var added = new ArrayList<Copy>();
    for (CachedBlock block : routine.blocks.values()) {
      DraftNode previous = null;
      for (CachedBlock version : versions(block)) {
        List<Op> ops = trim(version, version.verifiedOps(versionKey(block)), routine);
        var node = DraftNode.of(block.eip, ops);
        if (previous == null) {
          routine.nodes.put(block.eip, node);
        } else {
          previous.successors.put(versionKey(block), node);
        }
        added.add(new Copy(routine, version, node, ops));
        previous = node;
      }
    }
    added.forEach(this::connect);
  }

  private void connect(Copy copy) {
    members.add(copy.block);
    if (Routine.comesBack(copy.ops.getLast())) {
      calls.add(copy);
    } else if (copy.ops.getLast().site.linkage != Site.Linkage.RETURN) {
      Routine.targets(copy.ops).forEach(eip -> link(copy.node, copy.routine.nodes.get(eip)));
    }
  }

  /** The block, and if the program keeps rewriting it, what else it has been. */
  private List<CachedBlock> versions(CachedBlock block) {
    var versions = new ArrayList<>(List.of(block));
    if (block.lifted.unstable()) {
      cache.versions(block).stream()
          .filter(CachedBlock::isCompilable)
          .limit(MAX_VERSIONS - 1)
          .forEach(versions::add);
    }
    return versions;
  }

  /** What a node's next version is filed under: an EIP so far away that no code can be there. */
  private static int versionKey(CachedBlock block) {
    return block.eip ^ Integer.MIN_VALUE;
  }

  /**
   * Cuts a block short where it runs into the start of another, so that the code is there once, or
   * where it has proved too long for a method.
   */
  private List<Op> trim(CachedBlock block, List<Op> ops, Routine routine) {
    int size = 0;
    for (int i = 1; i < ops.size(); i++) {
      size += block.cost(ops.get(i - 1));
      boolean full = block.oversized > 0 && size > maxSize;
      Site previous = ops.get(i - 1).site;
      Site site = ops.get(i).site;
      if (site != previous && (full || routine.blocks.containsKey(site.eip))) {
        var head = new ArrayList<>(ops.subList(0, i));
        head.add(new Op(IrOpcode.JUMP, DISCARD, constant(site.eip), ZERO, previous));
        return head;
      }
    }
    return ops;
  }

  private void follow(Copy call, Routine main) {
    Op last = call.block.ops.getLast();
    DraftNode returnPoint = call.routine.nodes.get(last.site.nextEip);
    int codeBase = call.routine.codeBase;
    boolean far = last.code == IrOpcode.JUMP_FAR && hasFarAddresses();
    int[] targets =
        last.code == IrOpcode.JUMP && last.a.isConstant()
            ? new int[] {last.a.offset()}
            : far || last.code == IrOpcode.JUMP ? last.site.targets() : new int[0];
    boolean alwaysReturnsHere = targets.length == 1;
    for (int target : targets) {
      int eip = far ? target & 0xFFFF : target;
      Routine callee = callee(call, far ? target >>> 16 << 4 : codeBase, eip);
      if (callee != null) {
        call.node.successors.put(target, requireNonNull(callee.nodes.get(eip)));
        if (returnPoint != null && callee.codeBase == codeBase) {
          callee.nearReturns.put(returnPoint.eip, returnPoint);
        }
        if (returnPoint != null && hasFarAddresses()) {
          callee.farReturns.put(Site.farAddress(codeBase, returnPoint.eip), returnPoint);
        }
      }
      alwaysReturnsHere &= callee != null && callee.isStraightLeaf();
    }
    if (returnPoint != null
        && call.routine == main
        && !alwaysReturnsHere
        && !entries.contains(returnPoint)) {
      entries.add(returnPoint);
    }
  }

  /**
   * Whether this is ordinary real mode, where a far call or return changes nothing but the base.
   */
  private boolean hasFarAddresses() {
    return !root.mode.isProtected() && (root.mode.codeBase() & ~0xFFFF0) == 0;
  }

  /** The routine being run, if the call is recursive; else a new copy, if there is room. */
  private @Nullable Routine callee(Copy call, int codeBase, int eip) {
    Routine caller = call.routine;
    for (Routine routine = caller; routine != null; routine = routine.caller) {
      if (routine.codeBase == codeBase && routine.nodes.containsKey(eip)) {
        return routine;
      }
    }
    CachedBlock start = gatherer.usable(codeBase, eip);
    if (start == null || caller.depth() == MAX_DEPTH) {
      return null;
    }
    int most =
        Math.min(
            room,
            start.callers == 1
                ? RoutineGatherer.MAX_OWN_CALLEE
                : optimised ? MAX_CALLEE : MAX_QUICK_CALLEE);
    if (optimised && timesMade(call) - call.block.runs() >= HOT_CALLS) {
      most = Math.min(room + hotRoom, MAX_HOT_CALLEE);
    }
    Routine callee = gatherer.gather(start, caller, most, true);
    if (!callee.complete && (start.hasX87() || callee.hasX87())) {
      callee = gatherer.gather(start, caller, room + x87Room, true);
    }
    if (!callee.complete) {
      return null;
    }
    add(callee);
    return callee;
  }

  /** How often a call has been interpreted, or has come back through the dispatcher. */
  private static long timesMade(Copy call) {
    CachedBlock returnPoint = call.routine.blocks.get(call.ops.getLast().site.nextEip);
    return call.block.runs() + (returnPoint == null ? 0 : returnPoint.timesEntered());
  }

  /**
   * An interpreter that is planned a second time is entered at its handlers, so each becomes an
   * entry. Otherwise every one of them would grow another copy of it.
   */
  private void takeOverHandlers(Routine interpreter) {
    var wanted = new LinkedHashSet<Integer>();
    for (CachedBlock block : interpreter.blocks.values()) {
      for (CompilationUnit earlier : block.units) {
        if (earlier.huge) {
          Arrays.stream(block.ops.getLast().site.targets()).forEach(wanted::add);
          if (block.entry != null) {
            wanted.add(block.eip);
          }
        }
      }
    }
    for (int eip : wanted) {
      DraftNode node = interpreter.nodes.get(eip);
      if (node != null && !entries.contains(node)) {
        entries.add(node);
      }
    }
  }

  private static void link(DraftNode from, @Nullable DraftNode to) {
    if (to != null) {
      from.successors.put(to.eip, to);
    }
  }
}
