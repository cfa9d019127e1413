package mode13.cpu.run;

import java.util.ArrayList;
import java.util.List;
import mode13.cpu.Seg;
import mode13.cpu.interpreter.Transfer;
import mode13.cpu.ir.IrOpcode;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Site;
import mode13.cpu.jit.bytecode.CompiledCode;
import mode13.cpu.jit.bytecode.CompiledRegion;
import mode13.cpu.jit.bytecode.Convention;
import mode13.cpu.jit.region.AssumedWindow;
import mode13.cpu.jit.region.Region;
import mode13.cpu.state.Cpu;
import org.jspecify.annotations.Nullable;

/** A region through its life: planned, compiled, entered, and at last dropped. */
final class CompilationUnit {
  /** Where the interpreter takes over. It is {@code planned} if it always does so there. */
  record Resumption(
      CachedBlock block, int from, int unrun, boolean planned, @Nullable Transfer transfer) {}

  /** As planned, and once it is installed only its outline. */
  Region region;

  /** The blocks at which it is entered, the hot one that it grew from first. */
  final List<CachedBlock> entries;

  /** Its way in at each of those. */
  final List<RegionEntry> ways = new ArrayList<>();

  /** The blocks that it stands in for, and those together with the callees that it copied. */
  final List<CachedBlock> covered;

  final List<CachedBlock> members;

  /** The limit that CS must reach for all of its code to be legal. */
  private final int codeLimit;

  /** Its indirect jumps and calls, and how many targets they had when it was planned. */
  final List<Site> indirect = new ArrayList<>(0);

  int targets;

  boolean valid = true;

  /** As in its {@link Convention}. */
  boolean inLocals;

  /** Some of its code has been overwritten, and may come back. */
  boolean suspended;

  /** In bytes of bytecode: as planned, as compiled, and what optimising it is known to take. */
  int estimate;

  int size;
  int stake;

  int liveEntries;

  /**
   * Roughly how many instructions it has run, and whether that has earned it HotSpot's optimiser.
   */
  long work;

  boolean optimised;

  /** It has earned a wider plan. */
  boolean due;

  /** It was planned for a huge method. */
  boolean huge;

  /** Its code counts its branches for the optimiser, which has not been asked yet. */
  boolean profiling;

  /** How often it has met something that it was not compiled for. */
  int sideExits;

  private List<CompiledCode.Bail> bails = List.of();

  /** For each bail, once it has been taken. */
  private @Nullable Resumption[] resumptions = {};

  /** The region's, by the number of the segment. */
  private final @Nullable AssumedWindow[] windows = new AssumedWindow[Seg.values().length];

  CompilationUnit(
      Region region,
      List<CachedBlock> entries,
      List<CachedBlock> covered,
      List<CachedBlock> members,
      RegionChain chain) {
    this.region = region;
    this.entries = entries;
    this.covered = covered;
    this.members = members;
    long limit = 0;
    for (CachedBlock block : members) {
      limit = Math.max(limit, Integer.toUnsignedLong(block.mode.codeLimit()));
      block.units.add(this);
      Op last = block.ops.getLast();
      if (last.code == IrOpcode.JUMP
          && !last.a.isConstant()
          && block.linkage != Site.Linkage.RETURN) {
        indirect.add(last.site);
        targets += last.site.targets().length;
      }
    }
    codeLimit = (int) limit;
    covered.forEach(block -> block.coverage++);
    for (CachedBlock block : entries) {
      ways.add(new RegionEntry(this, block, ways.size(), chain));
    }
  }

  Convention convention() {
    return new Convention(root().mode.code32(), inLocals, inLocals ? List.of() : ways);
  }

  /** Whether the segments are as it takes for granted. */
  boolean suits(Cpu cpu) {
    for (int i = 0; i < windows.length; i++) {
      AssumedWindow window = windows[i];
      if (window != null && !window.isServedBy(cpu.segment(i))) {
        return false;
      }
    }
    return Integer.compareUnsigned(cpu.segment(Seg.CS).limit(), codeLimit) >= 0;
  }

  boolean isInstalled() {
    return size > 0;
  }

  CachedBlock root() {
    return entries.getFirst();
  }

  /** Takes over the entries, and drops any unit that is left without one. */
  void install(CompiledRegion compiled, boolean profiled) {
    size = compiled.size();
    stake = size;
    region = compiled.region().outline();
    profiling = profiled;

    region.windows().forEach((seg, window) -> windows[seg.ordinal()] = window);
    bails = compiled.bails();
    resumptions = new Resumption[bails.size()];
    for (RegionEntry entry : ways) {
      RegionEntry old = entry.block.entry;
      if (old != null) {
        old.retire();
        if (--old.unit.liveEntries == 0) {
          old.unit.drop();
        }
      }
      liveEntries++;
      entry.install(compiled.code());
    }
  }

  void suspend() {
    if (!suspended) {
      setSuspended(true);
    }
  }

  /** Puts it back in use if all of its code is in memory again, and otherwise drops it. */
  void revive(BlockCache cache) {
    for (CachedBlock block : members) {
      if (block.lifted.unstable()
          ? !cache.isMapped(block)
          : !(cache.confirm(block) && block.guarded)) {
        drop();
        return;
      }
    }
    setSuspended(false);
    claimDataRanges(cache);
  }

  /**
   * Clears the stretches that its stores do not check. If its own code is in one, it is dropped.
   */
  void claimDataRanges(BlockCache cache) {
    for (AssumedWindow window : region.windows().values()) {
      if (window.unguarded()
          && valid
          && (!cache.keepForData(this, window.start(), (int) window.writeSpan()) || suspended)) {
        dropForCodeAmongData();
      }
    }
  }

  /** Another program's code there is no matter, as this one is then asleep and claims it anew. */
  void lostDataRange() {
    if (!suspended) {
      dropForCodeAmongData();
    }
  }

  private void dropForCodeAmongData() {
    root().ruledOut |= SegmentAssumptions.CODE_AMONG_DATA;
    drop();
  }

  private void setSuspended(boolean value) {
    suspended = value;
    for (RegionEntry entry : ways) {
      if (entry.block.entry == entry) {
        entry.setOpen(!value);
      }
    }
  }

  void drop() {
    if (!valid) {
      return;
    }
    valid = false;
    members.forEach(block -> block.units.remove(this));
    covered.forEach(block -> block.coverage--);
    for (CachedBlock block : entries) {
      if (block.entry != null && block.entry.unit == this) {
        block.entry.retire();
      }
    }
  }

  Resumption resumption(int bail) {
    Resumption known = resumptions[bail];
    if (known == null) {
      known = find(bails.get(bail));
      resumptions[bail] = known;
    }
    return known;
  }

  private Resumption find(CompiledCode.Bail bail) {
    for (CachedBlock block : members) {
      int index = block.indexOf(bail.site());
      if (index >= 0) {
        Op last = block.ops.getLast();
        boolean planned = last.code == IrOpcode.TRANSFER && last.site == bail.site();
        return new Resumption(block, index, bail.unrun(), planned, planned ? block.transfer : null);
      }
    }
    throw new AssertionError("a region bails at an instruction outside it");
  }
}
