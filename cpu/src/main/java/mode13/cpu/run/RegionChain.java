package mode13.cpu.run;

import static java.util.Objects.requireNonNull;

import mode13.cpu.Epoch;
import mode13.cpu.Meter;
import mode13.cpu.Seg;
import mode13.cpu.SegmentWindow;
import mode13.cpu.interpreter.Transfer;
import mode13.cpu.jit.bytecode.CompiledCode;
import mode13.cpu.jit.bytecode.ReturnPoint;
import mode13.cpu.jit.bytecode.SharedRegisters;
import mode13.cpu.state.Cpu;
import org.jspecify.annotations.Nullable;

/**
 * Goes from region to region without the dispatcher. A guest's CALL is a Java call, so its RET is a
 * Java return, which the host predicts. That is only a short cut: the caller goes on if control
 * arrives at its return point, however it gets there, and otherwise the Java stack unwinds.
 */
final class RegionChain {
  private static final int TABLE_SIZE = 1 << 13;

  /** Deeper calls, and those that never return, are followed as jumps. */
  private static final int MAX_DEPTH = 100;

  private final Cpu cpu;
  private final CurrentMode now;
  private final TransferRunner transfers;
  private final Meter meter;
  private final Epoch epoch;
  private final SegmentWindow cs;
  private final SegmentWindow ds;
  private final SegmentWindow ss;
  private final SegmentWindow es;
  private final SharedRegisters registers;

  /** The entries last used, by a hash of their address. */
  private final @Nullable RegionEntry[] table = new RegionEntry[TABLE_SIZE];

  private int modeBits;
  private int depth;

  /** How much of the count the last run has spent in transfers. */
  long transferred;

  /** The entry of the region that ran last, once the chain has ended. */
  private @Nullable RegionEntry last;

  RegionChain(Cpu cpu, CurrentMode now, TransferRunner transfers) {
    this.cpu = cpu;
    this.now = now;
    this.transfers = transfers;
    meter = cpu.meter();
    epoch = cpu.epoch();
    cs = cpu.segment(Seg.CS);
    ds = cpu.segment(Seg.DS);
    ss = cpu.segment(Seg.SS);
    es = cpu.segment(Seg.ES);
    registers = new SharedRegisters(cpu.slots());
  }

  void add(RegionEntry entry) {
    table[hash(entry.linear)] = entry;
  }

  /** An entry that stayed would keep its code and blocks in memory. */
  void remove(RegionEntry entry) {
    if (table[hash(entry.linear)] == entry) {
      table[hash(entry.linear)] = null;
    }
  }

  /** The entry that was last used at an address, if it is for that mode. */
  @Nullable RegionEntry find(int eip, int mode) {
    RegionEntry entry = table[hash(cs.base + eip)];
    return entry != null
            && entry.linear == cs.base + eip
            && entry.eip == eip
            && entry.modeBits == mode
        ? entry
        : null;
  }

  /** Takes the processor's registers, and says whether they and the segments suit the entry. */
  boolean open(RegionEntry first) {
    if (modeBits != first.modeBits) {
      modeBits = first.modeBits;
      epoch.number++;
    }
    registers.open(first.code32);
    return suits(first);
  }

  /** Runs from the entry that was opened, and gives the registers back. Returns the outcome. */
  long run(RegionEntry first, int budget) {
    depth = 0;
    transferred = 0;
    var _ = follow(null, first.eip, budget);
    registers.store();
    return registers.outcome;
  }

  RegionEntry last() {
    return requireNonNull(last);
  }

  /** As {@link ReturnPoint#call}. It is the hottest loop of all. */
  int follow(@Nullable RegionEntry back, int target, int budget) {
    int eip = target;
    int left = budget;
    int linear = cs.base + eip;
    RegionEntry entry = null;
    if (++depth > MAX_DEPTH) {
      return leave(null, CompiledCode.outcome(CompiledCode.JUMPED, eip, left));
    }
    do {
      RegionEntry next = table[hash(linear)];
      if (next == null
          || next.linear != linear
          || next.eip != eip
          || left < next.need
          || !suits(next)) {
        return leave(entry, CompiledCode.outcome(CompiledCode.JUMPED, eip, left));
      }
      entry = next;
      entry.uses++;
      last = null;
      long outcome = entry.code.run(registers, entry.index, left);
      if (CompiledCode.ending(outcome) != CompiledCode.JUMPED) {
        outcome = last == null ? afterTransfer(entry, outcome) : outcome;
        if (CompiledCode.ending(outcome) != CompiledCode.JUMPED_FAR || now.bits() != modeBits) {
          return leave(entry, outcome);
        }
      }
      eip = CompiledCode.value(outcome);
      left = CompiledCode.left(outcome);
      linear = cs.base + eip;
    } while (back == null || eip != back.eip || linear != back.linear);
    if (left < back.need || !suits(back)) {
      return leave(entry, CompiledCode.outcome(CompiledCode.JUMPED, eip, left));
    }
    back.uses++;
    depth--;
    return left;
  }

  private boolean suits(RegionEntry entry) {
    return (entry.checked == epoch.number || check(entry))
        && (!entry.watchful
            || ((ds.base ^ entry.dsBase) & entry.dsMask
                    | (ss.base ^ entry.ssBase) & entry.ssMask
                    | (es.base ^ entry.esBase) & entry.esMask
                    | registers.oddPointers() & entry.evenPointers)
                == 0);
  }

  private boolean check(RegionEntry entry) {
    boolean suits = entry.modeBits == modeBits && entry.unit.suits(cpu);
    entry.checked = suits ? epoch.number : RegionEntry.UNCHECKED;
    return suits;
  }

  /** If the entry's region has stopped in front of a transfer, the outcome of running that. */
  private long afterTransfer(RegionEntry entry, long outcome) {
    Transfer transfer =
        CompiledCode.ending(outcome) == CompiledCode.BAILED
            ? entry.unit.resumption(CompiledCode.value(outcome)).transfer()
            : null;
    if (transfer == null) {
      return outcome;
    }
    registers.store();
    cpu.settleFpu();
    meter.publish(CompiledCode.left(outcome) + 1);
    long start = meter.count;
    transfers.run(transfer);
    transferred += meter.count - start;
    registers.open(entry.code32);
    // A service may take more time than an outcome has bits for.
    meter.end = Math.max(Math.min(meter.end, meter.deadline), meter.count);
    return CompiledCode.outcome(
        CompiledCode.JUMPED_FAR, cpu.eip(), (int) (meter.end - meter.count));
  }

  private int leave(@Nullable RegionEntry entry, long outcome) {
    registers.outcome = outcome;
    last = last == null ? entry : last;
    depth--;
    return ReturnPoint.LEAVE;
  }

  private static int hash(int linear) {
    return (linear ^ linear >> 13) & TABLE_SIZE - 1;
  }
}
