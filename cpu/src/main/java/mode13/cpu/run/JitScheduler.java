package mode13.cpu.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import mode13.cpu.Engine;
import mode13.cpu.Meter;
import mode13.cpu.Segment;
import mode13.cpu.ir.Site;
import mode13.cpu.jit.RegionCompiler;
import mode13.cpu.jit.bytecode.CompiledCode;
import mode13.cpu.jit.bytecode.CompiledRegion;
import mode13.cpu.jit.bytecode.HostTiers;
import mode13.cpu.jit.bytecode.HotSpot;
import mode13.cpu.jit.bytecode.JitOptions;
import mode13.cpu.jit.region.RegionPass;
import mode13.cpu.state.Cpu;
import mode13.cpu.vector.Vectoriser;
import mode13.cpu.vector.kernel.RegionLanes;
import org.jspecify.annotations.Nullable;

/**
 * Decides what to compile and when. Compiling happens on another thread; as both engines give the
 * same results, it does not matter when it finishes.
 */
final class JitScheduler {
  /** The heat at which a block is worth compiling: 1,400 runs, for the head of a loop. */
  private static final int HOT = 2800;

  /** In instructions. A run this short is over before the compiler would have paid. */
  private static final long WARM_UP = 8_000_000;

  /** A loop that is this hot so soon is likely to go on. */
  private static final int HOT_IN_WARM_UP = 50_000;

  /** The most instructions in a slice while a compilation is due. */
  private static final int BUSY_SLICE = 1 << 14;

  /** What entering and leaving a region takes, in instructions. */
  private static final int CALL_COST = 16;

  private static final int MAX_SIDE_EXITS = 200;

  /** How much more heat a block that was turned away gathers before it asks again. */
  private static final int RETRY = 32;

  private static final int MAX_DOUBLINGS = 12;
  private static final int MAX_PENDING = 256;

  /** In bytes of bytecode. Past it the oldest code goes. */
  private static final int MAX_CODE = 4 << 20;

  private static final int SWEEP_INTERVAL = 64;
  private static final int EVICTIONS_PER_DOUBLING = 32;

  private record Finished(
      CompilationUnit unit, @Nullable CompiledRegion result, @Nullable Throwable failure) {}

  private final Cpu cpu;
  private final BlockCache blocks;
  private final RegionChain chain;
  private final Engine engine;
  private final Queue<Finished> finished = new ConcurrentLinkedQueue<>();
  private final Deque<CompilationUnit> installed = new ArrayDeque<>();
  private @Nullable Executor thread;
  private final JitOptions options;
  private @Nullable RegionCompiler quickCompiler;
  private @Nullable RegionCompiler fullCompiler;

  /** Only the compiler's thread uses it. */
  private boolean hasQuickTier;

  private int pending;
  private int codeSize;
  private int optimisedSize;

  /** In bytes: the quick code that has been installed, of which each sample forgets a little. */
  private int recentCode;

  private int installations;
  private int evictions;

  JitScheduler(Cpu cpu, BlockCache blocks, RegionChain chain, Engine engine) {
    this.chain = chain;
    this.cpu = cpu;
    this.blocks = blocks;
    this.engine = engine;
    options = JitOptions.of(engine, cpu.memory());
  }

  /** Called when a block reaches its threshold, which at first is 0. */
  void hot(CachedBlock block) {
    if (engine == Engine.INTERPRETER) {
      block.heat = 0;
      block.threshold = Integer.MAX_VALUE;
      return;
    }
    // The longer the compiler's queue, the hotter a block must be to join it. Each compilation of
    // the same block takes twice the heat, so that code which keeps changing settles.
    // So does each eviction, up to a point, or code too large to keep would be compiled for ever.
    int doublings =
        block.compilations + Math.min(evictions / EVICTIONS_PER_DOUBLING, MAX_DOUBLINGS / 2);
    int wanted = HOT + pending * HOT / 4 << Math.min(doublings, MAX_DOUBLINGS);
    if (cpu.count() - cpu.idleCount() < WARM_UP) {
      wanted = Math.max(wanted, HOT_IN_WARM_UP);
    }
    if ((engine.isEager() || block.heat >= wanted)
        && block.isCompilable()
        && !block.isEntry()
        && !block.isBeingCompiled()
        && UntakenArms.lift(blocks, block)) {
      submit(block, false);
      block.heat = 0;
    }
    block.threshold = engine.isEager() ? 0 : Math.max(HOT, block.heat + RETRY);
  }

  /** Compiled code refused to run, or bailed out at a site where it was not meant to. */
  void noteSideExit(CachedBlock block, CompilationUnit unit, @Nullable Site site) {
    if (!unit.valid
        || unit.suspended
        || block.awaited > 0
        || ++unit.sideExits < MAX_SIDE_EXITS << Math.min(2 * block.compilations, 16)) {
      return;
    }
    unit.sideExits = 0;
    if (site != null && !site.slow) {
      // The interpreter found nothing wrong there, so it may be a shared check that fails.
      unit.members.forEach(member -> member.ops.forEach(op -> op.site.checksAlone = true));
    }
    block.ruledOut |= SegmentAssumptions.oddPointers(cpu);
    unit.region
        .windows()
        .forEach(
            (seg, window) -> {
              Segment segment = cpu.segment(seg);
              if (segment.base() != window.base()
                  || block.compilations > 2 && !window.describes(segment)) {
                block.ruledOut |= 1 << seg.ordinal();
              }
            });
    submit(block, unit.optimised);
  }

  /** A unit has run about so many more instructions. */
  void noteWork(CompilationUnit unit, int instructions) {
    recentCode -= recentCode / HotSpot.RECENT_SAMPLES;
    long uses = 0;
    for (RegionEntry entry : unit.ways) {
      uses += entry.uses;
      entry.block.uses += entry.uses;
      entry.uses = 0;
    }
    unit.indirect.forEach(Site::sampleMisses);
    if (unit.profiling) {
      noteProfiled(unit, instructions);
      return;
    }
    // Optimised code can gain only by being left and entered less often.
    unit.work += unit.optimised ? uses : instructions + uses * CALL_COST;
    if (unit.root().isBeingCompiled()) {
      // What is on its way may take over this work.
      unit.work = 0;
    } else if (thread != null && !unit.suspended && isWorthOptimising(unit)) {
      // A plan looks at the segments, so it waits until the dispatcher is about to enter the unit.
      unit.due = true;
      unit.ways.forEach(chain::remove);
    }
  }

  private void noteProfiled(CompilationUnit unit, int instructions) {
    unit.work += instructions;
    if (unit.work >= (long) unit.size * HotSpot.PROFILED_WORK && thread != null) {
      unit.work = 0;
      unit.profiling = false;
      CompiledCode code = unit.ways.getFirst().code;
      int size = unit.size;
      thread.execute(() -> HostTiers.optimise(code, size));
    }
  }

  /** More of the routine has run by now, and it is known which of its calls are worth a copy. */
  void optimise(RegionEntry entry) {
    CompilationUnit unit = entry.unit;
    unit.due = false;
    if (entry.block.isBeingCompiled()) {
      return;
    }
    RegionEntry first = unit.root().entry;
    CompilationUnit wider =
        plan(first != null && first.unit == unit ? first.block : entry.block, true);
    if (wider.estimate > 2 * unit.stake) {
      // A small unit must not buy a large compilation cheaply.
      unit.stake = wider.estimate;
      wider.drop();
      return;
    }
    unit.work = 0;
    if (unit.optimised
        && wider.targets <= unit.targets
        && Set.copyOf(unit.members).containsAll(wider.members)) {
      wider.drop();
    } else {
      optimisedSize += unit.stake;
      start(wider);
    }
  }

  /** The bar rises with what has been optimised already, and while the compilers are busy. */
  private boolean isWorthOptimising(CompilationUnit unit) {
    long bar =
        (long) unit.stake
            * Math.min(
                HotSpot.LEAST_WORK + optimisedSize / HotSpot.BYTES_PER_MORE_WORK,
                HotSpot.MOST_WORK);
    bar = unit.optimised ? (long) unit.stake * HotSpot.USES_TO_REPLAN : bar;
    return unit.work >= bar
        && unit.work
            >= bar
                * (1
                    + pending
                    + recentCode / HotSpot.RECENT_BYTES_PER_BAR
                    + HostTiers.optimiserBacklog());
  }

  /** Installs what has been compiled. */
  void poll() {
    if (pending == 0) {
      return;
    }
    for (Finished done = finished.poll(); done != null; done = finished.poll()) {
      pending--;
      install(done);
    }
  }

  /** Code is installed between slices, and should be used as soon as it is ready. */
  void limitSlice() {
    if (pending > 0) {
      Meter meter = cpu.meter();
      meter.deadline = Math.min(meter.deadline, meter.count + BUSY_SLICE);
    }
  }

  private void submit(CachedBlock root, boolean optimised) {
    if (pending < MAX_PENDING) {
      start(plan(root, optimised));
    }
  }

  /** The eager engines take the wider plan and both conventions, so that tests cover them. */
  private CompilationUnit plan(CachedBlock root, boolean optimised) {
    int size = HotSpot.PLANNED_METHOD_SIZE >> root.oversized;
    CompilationUnit unit =
        new RegionPlanner(cpu, blocks, chain, root, size, optimised || engine.isEager()).plan();
    boolean either = engine.isEager() && !unit.region.isNumerical();
    unit.inLocals = either ? (root.eip & 2) == 0 : unit.optimised;
    return unit;
  }

  private void start(CompilationUnit unit) {
    if (!unit.valid) {
      return;
    }
    unit.root().compilations++;
    unit.entries.forEach(block -> block.awaited++);
    if (engine.isEager()) {
      install(new Finished(unit, compiler(unit).compile(unit.region, unit.convention()), null));
      return;
    }
    if (thread == null) {
      // The thread ends when idle, so a machine needs no closing.
      thread =
          new ThreadPoolExecutor(
              0,
              1,
              1,
              TimeUnit.SECONDS,
              new LinkedBlockingQueue<>(),
              Thread.ofPlatform().name("mode13-jit").daemon().factory());
    }
    pending++;
    limitSlice();
    thread.execute(() -> finished.add(compile(unit)));
  }

  /**
   * Made on first use, as a short run needs none of its classes. Only one thread at a time asks.
   */
  private RegionCompiler compiler(CompilationUnit unit) {
    if (quickCompiler == null) {
      quickCompiler = new RegionCompiler(cpu, options, RegionCompiler.scalarPasses());
    }
    if (!unit.optimised) {
      return quickCompiler;
    }
    if (fullCompiler == null) {
      var passes = new ArrayList<RegionPass>();
      passes.add(new Vectoriser(cpu, options, engine.isEager()));
      passes.addAll(RegionCompiler.scalarPasses());
      fullCompiler = new RegionCompiler(cpu, options, passes, RegionLanes::of);
    }
    return fullCompiler;
  }

  private Finished compile(CompilationUnit unit) {
    try {
      CompiledRegion result = compiler(unit).compile(unit.region, unit.convention());
      // HotSpot's quick compiler gives up on some huge or tangled methods, which would then be
      // interpreted. If it has taken none, the user has switched it off, and HotSpot will choose.
      boolean taken = result != null && HostTiers.compile(result.code(), unit.optimised);
      hasQuickTier |= taken;
      boolean fits =
          taken || result != null && !hasQuickTier && result.size() < HotSpot.MAX_METHOD_SIZE;
      return new Finished(unit, fits ? result : null, null);
    } catch (RuntimeException | LinkageError e) {
      return new Finished(unit, null, e);
    }
  }

  /**
   * Lets go of the units that were dropped, and then of the oldest while there is too much code.
   */
  private void sweep() {
    installed.removeIf(unit -> !unit.valid);
    codeSize = 0;
    for (CompilationUnit unit : installed) {
      codeSize += unit.size;
    }
    while (codeSize > MAX_CODE) {
      codeSize -= installed.getFirst().size;
      installed.removeFirst().drop();
      evictions++;
    }
  }

  private void install(Finished done) {
    CompilationUnit unit = done.unit;
    unit.entries.forEach(block -> block.awaited--);
    // A fault in the compiler fails any test, but costs a user only speed.
    assert done.failure == null : done.failure + " in\n" + unit.region;
    if (done.result == null) {
      if (unit.huge) {
        unit.members.forEach(block -> block.hugeFailures++);
      } else {
        unit.root().oversized++;
      }
      unit.members.forEach(CachedBlock::forgetCost);
      unit.drop();
    } else if (unit.valid) {
      unit.install(done.result, unit.optimised && !engine.isEager());
      installed.add(unit);
      codeSize += unit.size;
      recentCode += unit.optimised ? 0 : unit.size;
      if (codeSize > MAX_CODE || ++installations % SWEEP_INTERVAL == 0) {
        sweep();
      }
    }
  }
}
