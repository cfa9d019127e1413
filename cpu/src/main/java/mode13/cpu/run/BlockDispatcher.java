package mode13.cpu.run;

import java.util.List;
import mode13.cpu.Engine;
import mode13.cpu.Meter;
import mode13.cpu.Seg;
import mode13.cpu.Segment;
import mode13.cpu.interpreter.IrBlock;
import mode13.cpu.interpreter.IrInterpreter;
import mode13.cpu.interpreter.PackedInterpreter;
import mode13.cpu.ir.Site;
import mode13.cpu.jit.bytecode.CompiledCode;
import mode13.cpu.state.Cpu;
import org.jspecify.annotations.Nullable;

/** Takes the processor from block to block, and gives each to the engine that should run it. */
public final class BlockDispatcher {
  /**
   * How a block was reached, as the heat that this gives it. A region should grow from the head of
   * a loop or a routine, which is at least as hot as the blocks that follow from it. Straight code
   * that is too long for one region must get hot all along, and not one region after the other.
   */
  private enum Arrival {
    IN_PASSING(0),
    AFTER_CUT(1),
    FROM_COMPILED(1),
    AT_HEAD(2),
    /** It is worked out only when it is needed. */
    FROM_PACKED(0);

    final int heat;

    Arrival(int heat) {
      this.heat = heat;
    }
  }

  // In instructions.
  private static final int MAX_SLICE = 1 << 22;
  private static final int MIN_PROBE = 64;
  private static final int LONGEST_NEED = 400;

  /** How often a packed block runs between two visits here, which sample how it is reached. */
  private static final int RUNS_PER_VISIT = 128;

  /** Packing a block takes as long as running it about so often. */
  private static final int RUNS_TO_PACK = 3;

  /** After so many instructions, the region that is running is taken to have run them all. */
  private static final int SAMPLE_INTERVAL = 1 << 17;

  /** So many vectorised instructions count as one in that. */
  private static final int VECTOR_GAIN = 16;

  private final Cpu cpu;
  private final Segment cs;
  private final JitScheduler jit;

  private final Engine engine;
  private @Nullable LoopProfile profile;

  private final RegionChain chain;

  private final Meter meter;
  private final BlockCache blocks;
  private final IdleDetector idle;
  private final IrInterpreter interpreter;
  private final PackedInterpreter packed;
  private final CurrentMode now;
  private final Runnable interpretBlock = this::interpretBlock;

  private long compiledInstructions;

  /** How many instructions compiled code has run since the last sample. */
  private long unsampled;

  BlockDispatcher(Cpu cpu, BlockCache blocks, IdleDetector idle, Engine engine) {
    this.cpu = cpu;
    this.engine = engine;
    meter = cpu.meter();
    this.blocks = blocks;
    this.idle = idle;
    interpreter = new IrInterpreter(cpu);
    packed = new PackedInterpreter(cpu, interpreter);
    now = blocks.now;
    cs = cpu.segment(Seg.CS);
    chain = new RegionChain(cpu, now, new TransferRunner(meter, blocks, interpreter));
    jit = new JitScheduler(cpu, blocks, chain, engine);
  }

  void profileLoops() {
    profile = new LoopProfile();
  }

  List<HotLoop> hotLoops() {
    return profile == null ? List.of() : profile.report(blocks, engine);
  }

  EngineCounts counts() {
    return new EngineCounts(blocks.liftedOps(), blocks.weight(), compiledInstructions);
  }

  /** Runs at least one instruction unless a breakpoint is in the way, and stops by {@code end}. */
  void run(long end) {
    if (profile == null) {
      runSlice(end);
      return;
    }
    long before = meter.count - cpu.idleCount();
    runSlice(Math.min(end, meter.count + LoopProfile.INTERVAL));
    profile.sample(cs.base() + cpu.eip(), meter.count - cpu.idleCount() - before);
  }

  private void runSlice(long end) {
    blocks.checkMapping();
    jit.poll();
    if (meter.count >= idle.nextProbe() && end - meter.count > MIN_PROBE) {
      meter.deadline = end;
      idle.probe(interpretBlock);
      return;
    }
    long slice = Math.clamp(idle.nextProbe() - meter.count, MIN_PROBE, MAX_SLICE);
    meter.deadline = Math.min(end, meter.count + slice);
    jit.limitSlice();
    Arrival arrival = Arrival.IN_PASSING;
    do {
      arrival = step(arrival);
    } while (meter.count < meter.deadline);
  }

  /** Runs compiled or packed code for as long as there is some, or else visits one block. */
  private Arrival step(Arrival arrival) {
    int mode = now.bits();
    RegionEntry entry = chain.find(cpu.eip(), mode);
    if (entry != null && meter.left() >= entry.need && chain.open(entry)) {
      return runCompiled(entry);
    }
    return packed.run(mode) ? Arrival.FROM_PACKED : visit(blocks.current(), arrival);
  }

  private Arrival visit(CachedBlock block, Arrival arrival) {
    if (stopsAt(block)) {
      return Arrival.IN_PASSING;
    }
    if (block.entry != null && block.entry.unit.suspended) {
      block.entry.unit.revive(blocks);
    }
    if (block.entry == null) {
      warm(block, arrival == Arrival.FROM_PACKED ? afterJump(packed.lastToJump()) : arrival);
    }
    if (block.entry != null && meter.left() >= block.entry.need) {
      return enter(block.entry);
    }
    if (block.isPackable() && (block.runs() >= RUNS_TO_PACK || engine == Engine.INTERPRETER)) {
      packed.open(block, RUNS_PER_VISIT);
      // Only the general interpreter notes which pages an access uses.
      if (!block.isPaged() && packed.run(block.modeBits)) {
        return Arrival.FROM_PACKED;
      }
    }
    block.countRun();
    return resume(block, 0);
  }

  /** Takes all the block's runs since the last visit to have been reached as this one is. */
  private void warm(CachedBlock block, Arrival arrival) {
    int runs = block.runs() + 1;
    if (runs / RUNS_PER_VISIT != block.runsSeen / RUNS_PER_VISIT) {
      block.sampleSegments(cpu);
    }
    // Code that a region covers still runs here around each event, and that must not look hot.
    boolean counts =
        block.coverage == 0 || arrival == Arrival.FROM_COMPILED && meter.left() > LONGEST_NEED;
    block.heat += counts ? arrival.heat * (runs - block.runsSeen) : 0;
    block.runsSeen = runs;
    if (counts && block.heat >= block.threshold) {
      jit.hot(block);
    }
  }

  private Arrival enter(RegionEntry first) {
    if (first.unit.due) {
      jit.optimise(first);
      // Planning may have put code to sleep.
      return Arrival.IN_PASSING;
    }
    chain.add(first);
    return chain.open(first) ? runCompiled(first) : refused(first, first.eip);
  }

  /** Runs from the entry that the chain has opened, and on from region to region. */
  private Arrival runCompiled(RegionEntry first) {
    int left = (int) Math.min(meter.left(), SAMPLE_INTERVAL - unsampled + first.need);
    meter.end = meter.count + left;
    long start = meter.count;
    long vectorised = meter.vectorised;
    long outcome = chain.run(first, left);
    cpu.settleFpu();
    meter.publish(CompiledCode.left(outcome));
    long compiled = meter.count - start - chain.transferred;
    compiledInstructions += compiled;
    unsampled += compiled - (meter.vectorised - vectorised) * (VECTOR_GAIN - 1) / VECTOR_GAIN;
    if (unsampled >= SAMPLE_INTERVAL - LONGEST_NEED) {
      jit.noteWork(chain.last().unit, SAMPLE_INTERVAL);
      unsampled = 0;
    }
    if (!CompiledCode.hasJumped(outcome)) {
      return takeOver(chain.last(), outcome);
    }
    cpu.setEip(CompiledCode.value(outcome));
    return Arrival.FROM_COMPILED;
  }

  private Arrival takeOver(RegionEntry entry, long outcome) {
    if (CompiledCode.ending(outcome) == CompiledCode.STALE) {
      return refused(entry, CompiledCode.value(outcome));
    }
    CompilationUnit.Resumption resumption = entry.unit.resumption(CompiledCode.value(outcome));
    meter.count -= resumption.unrun();
    compiledInstructions -= resumption.unrun();
    long fills = cpu.mmu().fills();
    Arrival arrival = resume(resumption.block(), resumption.from());
    // Compiling again would not prevent a miss of the TLB.
    if (!resumption.planned() && fills == cpu.mmu().fills()) {
      jit.noteSideExit(entry.block, entry.unit, resumption.block().ops.get(resumption.from()).site);
    }
    return arrival;
  }

  private Arrival refused(RegionEntry entry, int eip) {
    jit.noteSideExit(entry.block, entry.unit, null);
    cpu.setEip(eip);
    interpretBlock();
    return Arrival.IN_PASSING;
  }

  private Arrival resume(CachedBlock block, int from) {
    if (interpreter.run(block.ops, from, block.ops.size(), block.displacement)
        != IrInterpreter.Ending.JUMPED) {
      return Arrival.IN_PASSING;
    }
    if (block.linkage == Site.Linkage.CALL && !block.hasCalled) {
      noteCall(block);
    }
    return afterJump(block);
  }

  private Arrival afterJump(@Nullable IrBlock from) {
    if (from == null) {
      return Arrival.IN_PASSING;
    }
    boolean toHead =
        from.linkage == Site.Linkage.CALL
            || from.linkage == Site.Linkage.NONE && cpu.eip() <= from.eip;
    return toHead ? Arrival.AT_HEAD : from.cut ? Arrival.AFTER_CUT : Arrival.IN_PASSING;
  }

  private void noteCall(CachedBlock caller) {
    caller.hasCalled = true;
    CachedBlock callee = blocks.inCurrentMode(cpu.eip());
    if (callee != null) {
      callee.callers++;
    }
  }

  private void interpretBlock() {
    CachedBlock block = blocks.current();
    if (!stopsAt(block)) {
      block.countRun();
      var _ = resume(block, 0);
    }
  }

  private boolean stopsAt(CachedBlock block) {
    return block.breakpoint && blocks.breakpoints.take(block.linear);
  }
}
