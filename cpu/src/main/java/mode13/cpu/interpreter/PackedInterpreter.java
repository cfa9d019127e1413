package mode13.cpu.interpreter;

import static java.util.Objects.requireNonNull;
import static mode13.cpu.Unchecked.get;
import static mode13.cpu.Unchecked.set;
import static mode13.cpu.interpreter.PackedCode.NOWHERE;
import static mode13.cpu.interpreter.PackedOp.extra;
import static mode13.cpu.interpreter.PackedOp.mask;
import static mode13.cpu.interpreter.PackedOp.offset;

import java.util.Arrays;
import mode13.cpu.Flags;
import mode13.cpu.Guards;
import mode13.cpu.Memory;
import mode13.cpu.Meter;
import mode13.cpu.Mmu;
import mode13.cpu.Reg;
import mode13.cpu.Seg;
import mode13.cpu.Segment;
import mode13.cpu.SegmentWindow;
import mode13.cpu.Slot;
import mode13.cpu.Unchecked;
import mode13.cpu.ir.IrOpcode;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Relation;
import mode13.cpu.state.Cpu;
import org.jspecify.annotations.Nullable;

/**
 * Runs packed blocks, from one to the next for as long as they are open. Like compiled code, it
 * hands an instruction that is rare, or that fails a check, to the {@link IrInterpreter} whole.
 */
public final class PackedInterpreter {
  /** In place of the next operation. */
  private static final long STOP = 0;

  /** A number, as {@link Reg#ESP} is no constant to the compiler. */
  private static final int SP = 4;

  private static final int CALLS_TO_COMPILE = 600;
  private static final int SLOW_STEPS_TO_OPTIMISE = 3_000_000;

  private final Cpu cpu;
  private final int[] slots;
  private final Memory memory;
  private final Mmu mmu;

  // These never change. Were they not volatile, HotSpot would keep all that they lead to in
  // registers, and spill the inner loop's own variables.
  private volatile Meter meter;
  private volatile Guards guards;
  private volatile Segment[] segments = new Segment[Seg.values().length];
  private volatile Segment cs;
  private volatile Segment ss;

  private final IrInterpreter general;
  private final PackedCode packed = new PackedCode();
  private final BlockPacker packer = new BlockPacker(packed);
  private int modeBits;
  private long slowSteps;

  /** The link that the inner loop last came to. */
  private long link;

  /** A place in the block whose jump ended the last run, or {@link PackedCode#NOWHERE}. */
  private int lastJump;

  public PackedInterpreter(Cpu cpu, IrInterpreter general) {
    this.cpu = cpu;
    this.general = general;
    meter = cpu.meter();
    slots = cpu.slots();
    memory = cpu.memory();
    mmu = cpu.mmu();
    guards = memory.guards();
    Arrays.setAll(segments, cpu::segment);
    cs = cpu.segment(Seg.CS);
    ss = cpu.segment(Seg.SS);
    // The inner loop is slower than the general one until it is compiled, so have that begin now.
    for (int i = 0; i < CALLS_TO_COMPILE; i++) {
      var _ = runCommon(PackedCode.IDLE);
    }
  }

  /**
   * Lets the block at CS:EIP run so many times. It must be closed as soon as it no longer stands
   * for what is at its address.
   */
  public void open(IrBlock block, int runs) {
    if (block.home == null) {
      packer.pack(block);
    }
    packed.open(block, runs, cs.limit);
  }

  /**
   * Runs from CS:EIP, in the mode that those bits stand for, up to a change of mode at most.
   * Returns false if no open block is there, or it would pass the deadline.
   */
  public boolean run(int modeBits) {
    this.modeBits = modeBits;
    long at = enter(packed.code, find(cpu.eip()));
    if (at == STOP) {
      return false;
    }
    do {
      at = goOn((int) runCommon(at));
    } while (at != STOP);
    return true;
  }

  /** The block whose ordinary jump ended the last run, if one did. */
  public @Nullable IrBlock lastToJump() {
    return lastJump == NOWHERE ? null : packed.owner(lastJump);
  }

  private int find(int eip) {
    return packed.find(cs.base + eip, eip, modeBits, cs.limit);
  }

  /** Does what has stopped the inner loop, and returns where to go on. */
  private long goOn(int at) {
    lastJump = at;
    int[] code = packed.code;
    return switch (PackedOp.kind(code, at)) {
      case PackedOp.COMPARE, PackedOp.BRANCH, PackedOp.JUMP -> relink(code, (int) link);
      case PackedOp.INDIRECT -> jumpAfresh(code, at);
      case PackedOp.TEST_FLAGS -> {
        write(code, slots, at, Flags.test(offset(code, at), slots));
        yield (long) at + PackedOp.SIZE;
      }
      case PackedOp.PARAGRAPH -> {
        // A far call has moved the stack by now, so it cannot be run again.
        segments[offset(code, at)].loadParagraph(a(code, slots, at) & 0xFFFF);
        yield (long) at + PackedOp.SIZE;
      }
      default -> ++slowSteps < SLOW_STEPS_TO_OPTIMISE ? stepSlowly(at) : stepSlowlyOptimised(at);
    };
  }

  private long relink(int[] code, int stale) {
    cpu.setEip(code[stale]);
    int header = find(code[stale]);
    code[stale + 1] = header;
    return enter(code, header);
  }

  private long jumpAfresh(int[] code, int at) {
    int target = a(code, slots, at);
    cpu.setEip(target);
    int header = find(target);
    if (extra(code, at) != 0) {
      general.noteTarget(packed.owner(at).ops.getLast(), target);
      code[header + PackedCode.KNOWN_TO] = at;
    }
    return enter(code, header);
  }

  /** HotSpot may optimise only this way in. In a short run that would hold up the guest's code. */
  private long stepSlowlyOptimised(int at) {
    return stepSlowly(at);
  }

  private long stepSlowly(int at) {
    return mmu.isPaging() && accessPaged(packed.code, at)
        ? (long) at + PackedOp.SIZE
        : runUnpacked(at);
  }

  private boolean accessPaged(int[] code, long at) {
    byte[] bytes = memory.plainBytes();
    return switch (PackedOp.kind(code, at)) {
      case PackedOp.LOAD -> load(code, slots, at, bytes, false, true);
      case PackedOp.LOAD_FOR_UPDATE -> load(code, slots, at, bytes, true, true);
      case PackedOp.STORE -> store(code, slots, at, bytes, true);
      case PackedOp.PUSH -> push(code, slots, at, bytes, true);
      case PackedOp.POP -> pop(code, slots, at, bytes, true);
      default -> false;
    };
  }

  private long runUnpacked(int at) {
    IrBlock block = packed.owner(at);
    int next = packed.following(at);
    int end = next == NOWHERE ? block.ops.size() : packed.first(next);
    int unrun = next == NOWHERE ? 0 : packed.unrun(next);
    meter.count -= packed.unrun(at);
    IrInterpreter.Ending ending = general.run(block.ops, packed.first(at), end, 0);
    if (ending == IrInterpreter.Ending.REACHED) {
      if (meter.left() >= unrun) {
        meter.count += unrun;
        return next;
      }
      ending = general.run(block.ops, end, block.ops.size(), 0);
    }
    Op last = block.ops.getLast();
    boolean jumped = ending == IrInterpreter.Ending.JUMPED;
    lastJump = jumped && block.home != null ? at : NOWHERE;
    return jumped && last.code == IrOpcode.JUMP ? enter(packed.code, find(cpu.eip())) : STOP;
  }

  /**
   * Returns the place of the first operation that needs more than this can do. It calls nothing, so
   * its variables stay in registers.
   */
  private long runCommon(long start) {
    int[] code = requireNonNull(packed.code);
    int[] s = requireNonNull(slots);
    byte[] bytes = requireNonNull(memory.plainBytes());
    long at = start;
    for (; ; ) {
      switch (PackedOp.kind(code, at)) {
        case PackedOp.LOAD -> {
          if (!load(code, s, at, bytes, false, false)) {
            return at;
          }
        }
        case PackedOp.SUM -> write(code, s, at, a(code, s, at) + b(code, s, at));
        case PackedOp.LINEAR -> linear(code, s, at);
        case PackedOp.PUSH -> {
          if (!push(code, s, at, bytes, false)) {
            return at;
          }
        }
        case PackedOp.COMPARE -> {
          long next = compare(code, s, at);
          if (next == STOP) {
            return at;
          }
          at = next;
          continue;
        }
        case PackedOp.BRANCH -> {
          long next = branch(code, at, a(code, s, at), b(code, s, at));
          if (next == STOP) {
            return at;
          }
          at = next;
          continue;
        }
        case PackedOp.JUMP -> {
          long next = follow(code, at + PackedOp.LINKS);
          if (next == STOP) {
            return at;
          }
          at = next;
          continue;
        }
        case PackedOp.INDIRECT -> {
          long next = jumpTo(code, at, a(code, s, at));
          if (next == STOP) {
            return at;
          }
          at = next;
          continue;
        }
        case PackedOp.POP -> {
          if (!pop(code, s, at, bytes, false)) {
            return at;
          }
        }
        case PackedOp.STORE -> {
          if (!store(code, s, at, bytes, false)) {
            return at;
          }
        }
        case PackedOp.FIELD -> field(code, s, at);
        case PackedOp.CARRY -> write(code, s, at, carry(s));
        case PackedOp.PARAGRAPH -> {
          if (!segments[offset(code, at)].loadOrdinaryParagraph(a(code, s, at) & 0xFFFF)) {
            return at;
          }
        }
        case PackedOp.SELECTOR -> write(code, s, at, segments[offset(code, at)].selector());
        case PackedOp.LOAD_FOR_UPDATE -> {
          if (!load(code, s, at, bytes, true, false)) {
            return at;
          }
        }
        case PackedOp.CHECK_TARGET -> {
          if (Integer.compareUnsigned(a(code, s, at), cs.limit) > 0) {
            return at;
          }
        }
        case PackedOp.EXTEND ->
            write(code, s, at, a(code, s, at) << -offset(code, at) >> -offset(code, at));
        case PackedOp.SHL -> write(code, s, at, a(code, s, at) << b(code, s, at));
        case PackedOp.SHR -> write(code, s, at, a(code, s, at) >>> b(code, s, at));
        case PackedOp.SAR -> write(code, s, at, a(code, s, at) >> b(code, s, at));
        case PackedOp.MUL -> write(code, s, at, a(code, s, at) * b(code, s, at));
        case PackedOp.SELECT -> {
          if (a(code, s, at) != 0) {
            write(code, s, at, b(code, s, at));
          }
        }
        case PackedOp.TEST ->
            write(code, s, at, Relation.test(extra(code, at), a(code, s, at), b(code, s, at)));
        case PackedOp.PEEK ->
            write(code, s, at, Unchecked.get(bytes, offset(code, at), PackedOp.size(code, at)));
        default -> {
          return at;
        }
      }
      at += PackedOp.SIZE;
    }
  }

  private boolean load(
      int[] code, int[] s, long at, byte[] bytes, boolean forUpdate, boolean paged) {
    int size = PackedOp.size(code, at);
    int address =
        locate(segments[PackedOp.segment(code, at)], sum(code, s, at), size, forUpdate, paged);
    if (address < 0) {
      return false;
    }
    write(code, s, at, Unchecked.get(bytes, address, size));
    return true;
  }

  private boolean store(int[] code, int[] s, long at, byte[] bytes, boolean paged) {
    int size = PackedOp.size(code, at);
    int address = locate(segments[PackedOp.segment(code, at)], sum(code, s, at), size, true, paged);
    if (address < 0) {
      return false;
    }
    Unchecked.put(bytes, address, size, get(s, PackedOp.d(code, at)) + mask(code, at));
    return true;
  }

  private boolean push(int[] code, int[] s, long at, byte[] bytes, boolean paged) {
    int size = PackedOp.size(code, at);
    int mask = mask(code, at);
    int pointer = get(s, SP);
    int address = locate(ss, pointer - size & mask, size, true, paged);
    if (address < 0) {
      return false;
    }
    Unchecked.put(bytes, address, size, b(code, s, at));
    set(s, SP, merge(pointer, pointer - size, mask));
    return true;
  }

  private boolean pop(int[] code, int[] s, long at, byte[] bytes, boolean paged) {
    int size = PackedOp.size(code, at);
    int mask = offset(code, at);
    int pointer = get(s, SP);
    int address = locate(ss, pointer & mask, size, false, paged);
    if (address < 0) {
      return false;
    }
    set(s, SP, merge(pointer, pointer + (extra(code, at) >> 8), mask));
    write(code, s, at, Unchecked.get(bytes, address, size));
    return true;
  }

  private static int sum(int[] code, int[] s, long at) {
    return a(code, s, at) + b(code, s, at) & PackedOp.addressMask(code, at);
  }

  /** Where in the array an access goes. It is negative if the access would do anything more. */
  private int locate(SegmentWindow window, int offset, int size, boolean write, boolean paged) {
    int address =
        paged
            ? window.pagedAddress(mmu, offset, size, write)
            : window.plainAddress(offset, size, write);
    return write && address >= 0 && guards.isNear(address) ? Mmu.NONE : address;
  }

  private static void linear(int[] code, int[] s, long at) {
    int b = b(code, s, at);
    int result = PackedOp.combine(code, at, a(code, s, at), b);
    int flags = PackedOp.flags(extra(code, at));
    if (flags != 0) {
      setFlags(s, flags, result, b);
    }
    write(code, s, at, result);
  }

  private static void field(int[] code, int[] s, long at) {
    int field = a(code, s, at) >>> extra(code, at) & offset(code, at);
    write(code, s, at, field << Unchecked.getByte(code, at + PackedOp.EXTRA, 1));
  }

  private long compare(int[] code, int[] s, long at) {
    int a = a(code, s, at);
    int b = b(code, s, at);
    setFlags(s, extra(code, at), a - b, b);
    return branch(code, at, a, b);
  }

  private long branch(int[] code, long at, int a, int b) {
    return PackedOp.holds(mask(code, at), a, b)
        ? follow(code, at + PackedOp.LINKS + PackedOp.LINK_SIZE)
        : follow(code, at + PackedOp.LINKS);
  }

  private long follow(int[] code, long link) {
    this.link = link;
    return enter(code, get(code, link + 1));
  }

  private long jumpTo(int[] code, long at, int eip) {
    Segment cs = this.cs;
    int header = get(packed.table, PackedCode.hash(cs.base + eip));
    return PackedCode.isAt(code, header, cs.base + eip, eip, modeBits)
            && ((get(code, header + PackedCode.KNOWN_TO) ^ (int) at) & extra(code, at)) == 0
        ? enter(code, header)
        : STOP;
  }

  /** Counts a whole block in advance, if it may run. */
  private long enter(int[] code, long header) {
    Meter meter = this.meter;
    long count = meter.count + get(code, header + PackedCode.INSTRUCTIONS);
    if (!PackedCode.isOpen(code, header, cs.limit) || count > meter.deadline) {
      return STOP;
    }
    meter.count = count;
    set(code, header + PackedCode.CREDIT, get(code, header + PackedCode.CREDIT) - 1);
    return header + PackedCode.HEADER_SIZE;
  }

  private static void write(int[] code, int[] s, long at, int value) {
    int d = PackedOp.d(code, at);
    set(s, d, merge(get(s, d), value, mask(code, at)));
  }

  private static int carry(int[] s) {
    return Flags.carry(
        get(s, Slot.FLAG_KIND),
        get(s, Slot.FLAG_RESULT),
        get(s, Slot.FLAG_OPERAND),
        get(s, Slot.FLAG_CARRY));
  }

  private static int a(int[] code, int[] s, long at) {
    return get(s, PackedOp.a(code, at));
  }

  private static int b(int[] code, int[] s, long at) {
    return get(s, PackedOp.b(code, at)) + offset(code, at);
  }

  private static int merge(int old, int value, int mask) {
    return old & ~mask | value & mask;
  }

  private static void setFlags(int[] s, int kind, int result, int operand) {
    set(s, Slot.FLAG_OPERAND, operand);
    set(s, Slot.FLAG_RESULT, result);
    set(s, Slot.FLAG_KIND, kind);
  }
}
