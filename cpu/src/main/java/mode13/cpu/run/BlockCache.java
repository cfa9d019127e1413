package mode13.cpu.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import mode13.cpu.AddressSpace;
import mode13.cpu.Fault;
import mode13.cpu.Memory;
import mode13.cpu.Mmu;
import mode13.cpu.PageWalk;
import mode13.cpu.Seg;
import mode13.cpu.Segment;
import mode13.cpu.lift.CodeMode;
import mode13.cpu.lift.Lifter;
import mode13.cpu.lift.Placement;
import mode13.cpu.lift.Tracing;
import mode13.cpu.state.Cpu;
import org.jspecify.annotations.Nullable;

/**
 * Lifted blocks by address.
 *
 * <p>A block whose bytes change goes dormant. If the same bytes come back, as they do when an
 * overlay or a compiler's pass is loaded again, it wakes, and its compiled code with it.
 */
final class BlockCache implements AddressSpace.Observer {
  /** About 100 MB, by {@link CachedBlock#weight}. */
  static final int MAX_WEIGHT = 500_000;

  /**
   * A full cache is emptied, but at most once in so many instructions. Code that fills it sooner
   * than that would only fill it again, and leave the collector a whole cache of garbage each time.
   */
  private static final long FLUSH_INTERVAL = 50_000_000;

  /** Until then, this many more blocks are kept, first in and first out. */
  private static final int MAX_OVERFLOW = 64;

  /**
   * Each interrupt of a long straight run leaves a block that starts in the middle of it. One that
   * has not run again after so many more is dropped, or in time they would fill the cache.
   */
  private static final int MAX_MID_RUN = 1024;

  private final Cpu cpu;
  private final Memory memory;
  private final Mmu mmu;
  private final CodePages pages;
  private final Segment cs;
  final CurrentMode now;
  private final BlockTable table = new BlockTable();

  private final PageIndex guarded = new PageIndex();

  private final DataRanges dataRanges = new DataRanges();
  private final PatchHistory rewrites = new PatchHistory();
  final CodeBreakpoints breakpoints;
  private boolean isTraced;
  private Lifter lifter;
  private final Deque<CachedBlock> overflow = new ArrayDeque<>();
  private final Deque<CachedBlock> midRun = new ArrayDeque<>();

  /** The last block to overflow that could stand for the same bytes elsewhere. */
  private @Nullable CachedBlock pattern;

  private long lastFlush;
  private int weight;
  private long liftedOps;
  private boolean guardsHighMemory;

  BlockCache(Cpu cpu) {
    this.cpu = cpu;
    memory = cpu.memory();
    mmu = cpu.mmu();
    pages = new CodePages(mmu, this::unmapped);
    cs = cpu.segment(Seg.CS);
    now = new CurrentMode(cpu);
    breakpoints = new CodeBreakpoints(cpu);
    lifter = new Lifter(memory, rewrites.repeated(), breakpoints.tracing());
  }

  void setTracing(Tracing tracing) {
    breakpoints.setDebugger(tracing);
    isTraced = true;
    lifter = new Lifter(memory, rewrites.repeated(), breakpoints.tracing());
    clear();
  }

  /** The block at CS:EIP, lifted now if need be. */
  CachedBlock current() {
    CachedBlock block = atHand();
    return block != null ? block : fetch(cpu.eip());
  }

  /** The same, if it takes no search. */
  @Nullable CachedBlock atHand() {
    int eip = cpu.eip();
    int linear = cs.base + eip;
    CachedBlock block = table.first(linear);
    return block != null
            && block.guarded
            && block.isAt(linear, eip, now.bits())
            && suitsLimit(block)
        ? block
        : null;
  }

  /** Comes before each slice. Whatever changes the mapping ends the slice that it is in. */
  void checkMapping() {
    pages.refresh();
  }

  /**
   * With paging on, the fetch may fault, or set an accessed bit. Nothing else here has an effect.
   */
  private CachedBlock fetch(int eip) {
    CachedBlock block = inCurrentMode(eip);
    try {
      for (int at = eip; block == null; at += PageWalk.restOfPage(cs.base() + at)) {
        if (Integer.compareUnsigned(at, cs.limit()) > 0) {
          throw new Fault(Fault.GP, 0, Lifter.PAST_LIMIT);
        }
        mmu.fetch(cs.base() + at);
        block = inCurrentMode(eip);
      }
      return block;
    } catch (Fault fault) {
      return new CachedBlock(
          cpu, now.get(), now.bits(), eip, Placement.whole(0), Lifter.raising(eip, fault), false);
    }
  }

  /** The block that a jump from {@code from} would find in the same mode, if it has been lifted. */
  @Nullable CachedBlock target(CachedBlock from, int codeBase, int eip) {
    return find(codeBase + eip, eip, from.modeBits);
  }

  /**
   * The block at another offset in CS, which is lifted if need be; null if fetching it would have
   * an effect.
   */
  @Nullable CachedBlock inCurrentMode(int eip) {
    return search(cs.base() + eip, eip, now.bits());
  }

  /** The other versions of an instruction that the program keeps rewriting. */
  List<CachedBlock> versions(CachedBlock of) {
    var versions = new ArrayList<CachedBlock>();
    for (CachedBlock block = table.first(of.linear); block != null; block = block.sibling) {
      if (block != of
          && block.isAt(of.linear, of.eip, of.modeBits)
          && block.lifted.unstable()
          && isMapped(block)) {
        versions.add(block);
      }
    }
    return versions;
  }

  long liftedOps() {
    return liftedOps;
  }

  int weight() {
    return weight;
  }

  /** Whether the block's bytes are in memory now. If so, and it was dormant, it wakes. */
  boolean confirm(CachedBlock block) {
    if (!block.guarded) {
      if (!isMapped(block) || !block.isIn(memory)) {
        return false;
      }
      guard(block);
    }
    return true;
  }

  /** Whether its address leads to where it was lifted from. */
  boolean isMapped(CachedBlock block) {
    return !block.isPaged() || pages.adopt(block);
  }

  /** A growing heap raises the limit often, and that matters only to code that was past it. */
  private boolean suitsLimit(CachedBlock block) {
    long old = Integer.toUnsignedLong(block.codeLimit);
    long limit = Integer.toUnsignedLong(cs.limit());
    return limit == old || limit > old && Integer.toUnsignedLong(block.eip) + block.length <= old;
  }

  private @Nullable CachedBlock find(int linear, int eip, int modeBits) {
    CachedBlock block = table.first(linear);
    while (block != null
        && !(block.isAt(linear, eip, modeBits) && suitsLimit(block) && confirm(block))) {
      block = block.sibling;
    }
    return block;
  }

  private @Nullable CachedBlock search(int linear, int eip, int modeBits) {
    pages.refresh();
    CachedBlock block = find(linear, eip, modeBits);
    if (block == null) {
      block = lift(eip, modeBits);
      if (block == null) {
        return null;
      }
    } else {
      table.remove(block);
    }
    table.addFirst(block);
    return block;
  }

  private @Nullable CachedBlock lift(int eip, int modeBits) {
    int linear = cs.base() + eip;
    Placement placement = mmu.isPaging() ? pages.locate(linear) : Placement.whole(linear);
    if (placement == null) {
      return null;
    }
    if (cpu.system().isProtected()) {
      // More is sure to be needed, and growing drops all code.
      var _ = memory.bytesUpTo(2 * Memory.MEGABYTE);
    }
    // No block is running, so what is dropped here need not end the slice.
    long deadline = cpu.meter().deadline;
    makeRoom(linear);
    cpu.meter().deadline = deadline;
    CodeMode mode = now.get();
    CachedBlock block =
        pattern == null || cpu.system().debugTraps().hasCodeBreakpoints()
            ? null
            : pattern.repeatedAt(memory, mode, modeBits, eip);
    if (block == null) {
      block =
          new CachedBlock(
              cpu,
              mode,
              modeBits,
              eip,
              placement,
              lifter.lift(mode, eip, placement),
              breakpoints.tracing().isBreakpoint(linear));
      if (!isMapped(block)) {
        return null;
      }
      liftedOps += block.ops.size();
      // Straight code that outgrows the cache is nearly always memory filled with one value.
      if (weight > MAX_WEIGHT && !isTraced && block.isRelocatable()) {
        pattern = block;
      }
    }
    if (weight > MAX_WEIGHT) {
      overflow.add(block);
    } else if (block.lifted.cut() && !lifter.isCut(linear)) {
      midRun.add(block);
    }
    weight += block.weight();
    guard(block);
    return block;
  }

  private void makeRoom(int linear) {
    long busy = cpu.count() - cpu.idleCount();
    if (weight > MAX_WEIGHT && Math.abs(busy - lastFlush) > FLUSH_INTERVAL) {
      clear();
      lastFlush = busy;
    } else if (overflow.size() == MAX_OVERFLOW) {
      drop(overflow.removeFirst());
    }
    if (midRun.size() == MAX_MID_RUN) {
      CachedBlock oldest = midRun.removeFirst();
      if (oldest.runs() <= 1 && oldest.units.isEmpty()) {
        drop(oldest);
      }
    }
    CachedBlock last = table.surplus(linear);
    if (last != null) {
      drop(last);
    }
  }

  /** Code that keeps changing, or is not in plain memory, is compared at each use instead. */
  private void guard(CachedBlock block) {
    Placement place = block.placement;
    int tail = block.length - block.headLength();
    if (block.lifted.unstable()
        || !memory.isPlain(place.start(), block.headLength())
        || tail > 0 && !memory.isPlain(place.rest(), tail)) {
      return;
    }
    dataRanges.intrude(place.start(), block.headLength());
    if (tail > 0) {
      dataRanges.intrude(place.rest(), tail);
      memory.guards().set(place.rest(), tail);
    }
    block.guarded = true;
    if (block.allFixed) {
      memory.guards().set(place.start(), block.headLength());
    } else {
      block.lifted.fixedBytes().stream().forEach(i -> memory.guards().set(place.start() + i, 1));
    }
    guarded.add(block);
    guardsHighMemory |= isHigh(block);
  }

  /** Puts to sleep the blocks that depend on any of these bytes. */
  @Override
  public void guardedBytesChanged(int address, int length, boolean loaded) {
    List<CachedBlock> hit = guarded.overlapping(address, length);
    hit.removeIf(block -> !block.dependsOn(address, length));
    if (loaded) {
      rewrites.replaced(address, length);
    }
    // A patched block is lifted anew, in a form that the next patch will leave standing.
    boolean patched = !loaded && rewrites.written(address, !hit.isEmpty());
    for (CachedBlock block : hit) {
      if (patched) {
        drop(block);
      } else {
        unguard(block);
      }
    }
  }

  /** Whether nothing is known against keeping a stretch for data. */
  boolean mayHoldOnlyData(int start, int length) {
    return memory.guardsOnlyCode(start, length) && !dataRanges.wasIntruded(start);
  }

  /**
   * Removes the guards of a stretch for a unit that relies on their absence. False if it cannot.
   */
  boolean keepForData(CompilationUnit unit, int start, int length) {
    if (!dataRanges.has(start, length)) {
      if (!memory.guardsOnlyCode(start, length)) {
        return false;
      }
      guarded.overlapping(start, length).forEach(this::unguard);
      memory.guards().clear(start, length);
    }
    dataRanges.add(unit, start, length);
    return true;
  }

  @Override
  public void guarding(int address, int length) {
    dataRanges.intrude(address, length);
  }

  /** Puts to sleep the blocks whose bytes depend on the A20 gate. */
  @Override
  public void layoutChanged(boolean remapped) {
    if (remapped && guardsHighMemory) {
      guardsHighMemory = false;
      all().stream().filter(BlockCache::isHigh).forEach(this::unguard);
    }
  }

  void dropAt(int linear) {
    all().stream()
        .filter(block -> Integer.compareUnsigned(linear - block.linear, block.length) < 0)
        .forEach(this::drop);
  }

  void dropAwakeAt(int linear) {
    mmu.physical(linear).ifPresent(at -> guarded.overlapping(at, 1).forEach(this::drop));
  }

  List<CachedBlock> all() {
    return table.all();
  }

  @Override
  public void moved() {
    clear();
  }

  private void clear() {
    all().forEach(this::drop);
    overflow.clear();
    midRun.clear();
    pattern = null;
  }

  private void unguard(CachedBlock block) {
    if (!block.guarded) {
      return;
    }
    block.guarded = false;
    block.close();
    block.suspendUnits();
    guarded.remove(block);
    cpu.meter().interrupt();
  }

  private void unmapped(CachedBlock block) {
    unguard(block);
    block.suspendUnits();
  }

  private void drop(CachedBlock block) {
    unguard(block);
    block.unpack();
    pages.release(block);
    while (!block.units.isEmpty()) {
      block.units.getLast().drop();
    }
    if (table.remove(block)) {
      weight -= block.weight();
      block.sibling = null;
    }
    cpu.meter().interrupt();
  }

  private static boolean isHigh(CachedBlock block) {
    return block.placement.start() + block.headLength() > Memory.MEGABYTE
        || block.isSplit() && block.placement.rest() >= Memory.MEGABYTE;
  }
}
