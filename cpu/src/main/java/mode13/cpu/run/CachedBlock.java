package mode13.cpu.run;

import static mode13.cpu.ir.Value.constant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mode13.cpu.Memory;
import mode13.cpu.Seg;
import mode13.cpu.Slot;
import mode13.cpu.interpreter.IrBlock;
import mode13.cpu.interpreter.Transfer;
import mode13.cpu.ir.Helper.Effect;
import mode13.cpu.ir.IrBuilder;
import mode13.cpu.ir.IrOpcode;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Site;
import mode13.cpu.ir.StackInstruction;
import mode13.cpu.ir.Value;
import mode13.cpu.ir.X87Helper;
import mode13.cpu.lift.CodeMode;
import mode13.cpu.lift.LiftedBlock;
import mode13.cpu.lift.Placement;
import mode13.cpu.state.Cpu;
import org.jspecify.annotations.Nullable;

/** A lifted basic block in the cache. */
final class CachedBlock extends IrBlock {
  private static final int MAX_OVERSIZED = 4;

  /** What a block takes besides its operations, in their size. */
  private static final int OVERHEAD = 5;

  /** In bytes. Repeating a shorter block would gain nothing on lifting a long one. */
  private static final int MIN_RELOCATED = 64;

  /** In bytes of bytecode. */
  private static final int PAGE_LOOKUP = 20;

  final CodeMode mode;
  final int length;

  final Placement placement;
  final LiftedBlock lifted;

  /** How far it is from the block whose operations it shares, which is 0 if they are its own. */
  final int displacement;

  final boolean breakpoint;

  /** That of its mode, which would be one more wait for the host's cache. */
  final int codeLimit;

  /** It depends on every one of its bytes, as nearly all blocks do. */
  final boolean allFixed;

  /** What it was lifted from. */
  final byte[] bytes;

  /** Its bytes are known to be in memory, as a write to them would be noticed. */
  boolean guarded;

  /** It was lifted with paging on, and its pages are not known to lead to its placement now. */
  boolean unmapped;

  /** How many blocks have been seen to call it, and whether it has been counted as one. */
  int callers;

  boolean hasCalled;

  /** How many of its runs have been added to its heat. */
  int runsSeen;

  /** How much a region that starts here is wanted, and at what heat the JIT is next to be asked. */
  int heat;

  int threshold;

  /** The {@link SegmentAssumptions} that it has been seen to break. */
  int ruledOut;

  private int @Nullable [] sampledBases;

  /** As of when it was first asked for, or last came out too large. */
  private int cost;

  @Nullable RegionEntry entry;

  /** How often compiled code has been entered here, as far as that has been reported. */
  long uses;

  /** The units that hold a copy of it, how many stand in for it, and how many will enter at it. */
  final List<CompilationUnit> units = new ArrayList<>(0);

  int coverage;
  int awaited;

  /** How many regions have grown from it, and how many of those came out too large. */
  int compilations;

  int oversized;

  /** How many huge regions that held it came out too large. */
  int hugeFailures;

  /** The next block lifted at the same linear address. */
  @Nullable CachedBlock sibling;

  CachedBlock(
      Cpu cpu,
      CodeMode mode,
      int modeBits,
      int eip,
      Placement placement,
      LiftedBlock lifted,
      boolean breakpoint) {
    super(lifted.ops(), eip, mode.codeBase() + eip, modeBits, lifted.cut());
    this.placement = placement;
    unmapped = mode.paged();
    this.mode = mode;
    this.lifted = lifted;
    this.breakpoint = breakpoint;

    allFixed = lifted.fixedBytes().nextClearBit(0) >= lifted.length();
    length = lifted.length();
    codeLimit = mode.codeLimit();
    bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) cpu.memory().peek8(placement.address(i));
    }
    displacement = 0;
  }

  private CachedBlock(CachedBlock original, int eip) {
    super(original.ops, eip, original.mode.codeBase() + eip, original.modeBits, original.cut);
    mode = original.mode;
    lifted = original.lifted;
    breakpoint = false;
    allFixed = original.allFixed;
    length = original.length;
    codeLimit = original.codeLimit;
    placement = Placement.whole(linear);
    bytes = original.bytes;
    displacement = eip - original.eip;
  }

  /** Whether it is a long straight run whose operations hold no address of its own. */
  boolean isRelocatable() {
    for (Op op : ops) {
      if (op.code == IrOpcode.PEEK
          || op.code == IrOpcode.CALL && op.call().effect() != Effect.PURE) {
        return false;
      }
    }
    return lifted.cut()
        && !isPaged()
        && length >= MIN_RELOCATED
        && ops.getLast().site.nextEip == eip + length;
  }

  /** A block that shares this relocatable one's operations, if the same code is at that EIP. */
  @Nullable CachedBlock repeatedAt(Memory memory, CodeMode now, int nowBits, int at) {
    int start = now.codeBase() + at;
    long limit = Integer.toUnsignedLong(now.codeLimit()) & (now.code32() ? -1 : 0xFFFF);
    boolean same =
        nowBits == modeBits
            && now.codeBase() == mode.codeBase()
            && now.codeLimit() == mode.codeLimit()
            && Integer.toUnsignedLong(at) + length <= limit
            && memory.isPlain(start, length)
            && Arrays.equals(bytes, 0, length, memory.plainBytes(), start, start + length);
    return same ? new CachedBlock(this, at) : null;
  }

  /** The memory that it takes, in operations. */
  int weight() {
    return (displacement == 0 ? ops.size() : 0) + OVERHEAD;
  }

  /** Whether memory holds the bytes that it depends on. */
  boolean isIn(Memory memory) {
    int start = placement.start();
    if (!isSplit()
        && memory.isPlain(start, length)
        && Arrays.equals(bytes, 0, length, memory.plainBytes(), start, start + length)) {
      return true;
    }
    for (int i = 0; i < length; i++) {
      if ((byte) memory.peek8(placement.address(i)) != bytes[i] && lifted.fixedBytes().get(i)) {
        return false;
      }
    }
    return true;
  }

  boolean isPaged() {
    return mode.paged();
  }

  /** Whether it is one instruction that lies in two pages. All of its bytes are then fixed. */
  boolean isSplit() {
    return length > placement.split();
  }

  /** How many of its bytes are at the start of its placement. */
  int headLength() {
    return Math.min(length, placement.split());
  }

  /** Whether any of its bytes is in a range of physical memory. */
  boolean overlaps(int address, int size) {
    return placement.start() < address + size && address < placement.start() + headLength()
        || isSplit()
            && placement.rest() < address + size
            && address < placement.rest() + length - headLength();
  }

  /** Whether its meaning depends on a range that it overlaps. */
  boolean dependsOn(int address, int size) {
    int from = Math.max(0, address - placement.start());
    int fixed = allFixed && from < length ? from : lifted.fixedBytes().nextSetBit(from);
    return isSplit() || fixed >= 0 && placement.start() + fixed < address + size;
  }

  boolean isAt(int linear, int eip, int modeBits) {
    return (this.linear ^ linear | this.eip ^ eip | this.modeBits ^ modeBits) == 0;
  }

  /** Whether it can run unseen by the dispatcher, until it is closed. */
  boolean isPackable() {
    return guarded && entry == null && !breakpoint && displacement == 0;
  }

  /** Its one instruction, if that is a transfer which needs nothing of the dispatcher. */
  @Nullable Transfer soleTransfer() {
    return !breakpoint && transfer != null && transfer.eip() == eip ? transfer : null;
  }

  boolean isCompilable() {
    return (guarded || lifted.unstable())
        && !unmapped
        && !breakpoint
        && displacement == 0
        && oversized < MAX_OVERSIZED;
  }

  /** Its operations, behind a check of its bytes if it cannot rely on guards. */
  List<Op> verifiedOps(int nextVersion) {
    if (!lifted.unstable()) {
      return ops;
    }
    var ir = new IrBuilder();
    for (int at = 0; at < length; at += 4) {
      int mask = 0;
      int value = 0;
      for (int i = at; i < Math.min(at + 4, length); i++) {
        mask |= lifted.fixedBytes().get(i) ? 0xFF << 8 * i : 0;
        value |= (bytes[i] & 0xFF) << 8 * i;
      }
      ir.begin(ops.getFirst().site);
      Value now = ir.op(IrOpcode.AND, ir.peek(placement.start() + at, 4), constant(mask));
      ir.op(IrOpcode.VERIFY, constant(nextVersion), now, constant(value & mask));
    }
    ir.ops().addAll(ops);
    return ir.ops();
  }

  /** Roughly how many bytes of bytecode it compiles to. */
  int cost() {
    if (cost == 0) {
      for (Op op : ops) {
        cost += cost(op);
      }
    }
    return cost;
  }

  int cost(Op op) {
    return (op.site.paged && op.code.accessesMemory() ? PAGE_LOOKUP : 0)
        + switch (op.code) {
          case LOAD -> op.site.slow ? 120 : mode.code32() ? 36 : 22;
          case LOAD_FOR_UPDATE, RESERVE, STORE -> op.site.slow ? 150 : mode.code32() ? 60 : 38;
          case CALL ->
              (op.call().helper() instanceof StackInstruction ? 80 : 25)
                  + (op.call().effect().isTimed() ? 70 : 0)
                  + 12 * Long.bitCount(op.call().slots() & ~Slot.MMX);
          case JUMP -> op.a.isConstant() ? 12 : 25 + 12 * Math.min(op.site.targets().length, 4);
          default -> op.flags == 0 ? 10 : 15;
        };
  }

  boolean hasX87() {
    for (Op op : ops) {
      if (op.code == IrOpcode.CALL && op.call().helper() instanceof X87Helper) {
        return true;
      }
    }
    return false;
  }

  long timesEntered() {
    return uses + (entry == null ? 0 : entry.uses);
  }

  void forgetCost() {
    cost = 0;
  }

  void suspendUnits() {
    for (int i = 0; i < units.size(); i++) {
      units.get(i).suspend();
    }
  }

  boolean isBeingCompiled() {
    return !units.isEmpty() && !units.getLast().isInstalled();
  }

  boolean isEntry() {
    return entry != null || awaited > 0;
  }

  /** Notes which segments have moved since the last sample, and which stack pointers are odd. */
  void sampleSegments(Cpu cpu) {
    int[] bases = sampledBases == null ? new int[Seg.values().length] : sampledBases;
    for (int i = 0; i < bases.length; i++) {
      ruledOut |= sampledBases != null && bases[i] != cpu.segment(i).base() ? 1 << i : 0;
      bases[i] = cpu.segment(i).base();
    }
    sampledBases = bases;
    ruledOut |= SegmentAssumptions.oddPointers(cpu);
  }

  /** The number of an instruction's first operation, or -1 if it is not one of this block's. */
  int indexOf(Site site) {
    for (int i = 0; i < ops.size(); i++) {
      if (ops.get(i).site == site) {
        return i;
      }
    }
    return -1;
  }
}
