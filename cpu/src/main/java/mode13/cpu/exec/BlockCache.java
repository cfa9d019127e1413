package mode13.cpu.exec;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mode13.cpu.Cpu;
import mode13.cpu.Memory;
import mode13.cpu.Seg;
import mode13.cpu.Segment;
import mode13.cpu.Tracing;
import mode13.cpu.lift.Lifted;
import mode13.cpu.lift.Lifter;
import mode13.cpu.lift.Mode;
import org.jspecify.annotations.Nullable;

/** Lifted blocks by address. A block goes when a byte that it depends on changes. */
public final class BlockCache {
  private static final int TABLE_SIZE = 1 << 16;
  private static final int PAGE_BITS = 8;

  /**
   * About 60 MB of IR. Past it everything is dropped, so generated code cannot grow the process.
   */
  private static final int MAX_OPS = 300_000;

  /** How many versions of a rewritten instruction are kept. */
  private static final int MAX_CHAIN = 32;

  private static final int CODE_32 = 1;
  private static final int STACK_32 = 2;
  private static final int PROTECTED = 4;

  private final Cpu cpu;
  private final Memory memory;
  private final Segment cs;
  private final Segment ss;

  /** Chains of blocks by the low bits of their linear address, the last one used first. */
  private final @Nullable Block[] table = new Block[TABLE_SIZE];

  private final Map<Integer, List<Block>> byPage = new HashMap<>();

  // Code bytes that the program has overwritten once, and more than once.
  private final BitSet overwritten = new BitSet();
  private final BitSet rewritten = new BitSet();

  private Tracing tracing = Tracing.NONE;
  private Lifter lifter;
  private int ops;
  private boolean holdsRemappable;

  BlockCache(Cpu cpu) {
    this.cpu = cpu;
    memory = cpu.memory();
    cs = cpu.segment(Seg.CS);
    ss = cpu.segment(Seg.SS);
    lifter = new Lifter(memory, rewritten, tracing);
  }

  void setTracing(Tracing tracing) {
    this.tracing = tracing;
    lifter = new Lifter(memory, rewritten, tracing);
    clear();
  }

  /** The block at CS:EIP, lifted now if need be. */
  Block current() {
    int eip = cpu.eip();
    int linear = cs.base() + eip;
    int modeBits = modeBits();
    Block block = table[linear & TABLE_SIZE - 1];
    return block != null && matches(block, linear, eip, modeBits)
        ? block
        : search(linear, eip, modeBits);
  }

  /** The block that a near jump from {@code from} would find, if it has been lifted. */
  @Nullable Block near(Block from, int eip) {
    int linear = from.mode.codeBase() + eip;
    Block block = table[linear & TABLE_SIZE - 1];
    while (block != null && !isAt(block, linear, eip, from.modeBits)) {
      block = block.sibling;
    }
    return block;
  }

  int modeBits() {
    return (cs.isBig() ? CODE_32 : 0)
        | (ss.isBig() ? STACK_32 : 0)
        | (cpu.system().isProtected() ? PROTECTED : 0);
  }

  private static boolean isAt(Block block, int linear, int eip, int modeBits) {
    return block.linear == linear && block.eip == eip && block.modeBits == modeBits;
  }

  private boolean matches(Block block, int linear, int eip, int modeBits) {
    return isAt(block, linear, eip, modeBits)
        && (block.mode.codeLimit() == cs.limit() || survivesNewLimit(block))
        && (block.expected == null || isUnchanged(block, block.expected));
  }

  /** A growing heap raises the limit often, and that matters only to code that was past it. */
  private boolean survivesNewLimit(Block block) {
    long old = Integer.toUnsignedLong(block.mode.codeLimit());
    return Integer.toUnsignedLong(cs.limit()) > old
        && Integer.toUnsignedLong(block.eip) + block.length <= old;
  }

  private boolean isUnchanged(Block block, byte[] expected) {
    for (int i = 0; i < expected.length; i++) {
      if ((byte) memory.peek8(block.linear + i) != expected[i]
          && block.lifted.fixedBytes().get(i)) {
        return false;
      }
    }
    return true;
  }

  private Block search(int linear, int eip, int modeBits) {
    int index = linear & TABLE_SIZE - 1;
    Block block = table[index];
    for (int depth = 0; block != null && !matches(block, linear, eip, modeBits); depth++) {
      Block next = block.sibling;
      if (depth > MAX_CHAIN) {
        drop(block);
      }
      block = next;
    }
    if (block == null) {
      block = lift(eip, modeBits);
    } else {
      unlink(block);
    }
    block.sibling = table[index];
    table[index] = block;
    return block;
  }

  private Block lift(int eip, int modeBits) {
    if (ops > MAX_OPS) {
      clear();
    }
    var mode = new Mode(cs.base(), cs.limit(), cs.isBig(), ss.isBig(), (modeBits & PROTECTED) != 0);
    Lifted lifted = lifter.lift(mode, eip);
    int linear = cs.base() + eip;
    boolean guarded = !lifted.unstable() && memory.isPlain(linear, lifted.length());
    byte[] expected = guarded ? null : new byte[lifted.length()];
    for (int i = 0; i < lifted.length(); i++) {
      if (expected != null) {
        expected[i] = (byte) memory.peek8(linear + i);
      } else if (lifted.fixedBytes().get(i)) {
        memory.guards().set(linear + i);
      }
    }
    var block = new Block(cpu, mode, modeBits, eip, lifted, tracing.isBreakpoint(linear), expected);
    for (int page = linear >>> PAGE_BITS; page <= linear + block.length - 1 >>> PAGE_BITS; page++) {
      byPage.computeIfAbsent(page, _ -> new ArrayList<>()).add(block);
    }
    ops += block.ops.size();
    holdsRemappable |= isRemappable(block);
    return block;
  }

  /** Drops the blocks that depend on any of these bytes. */
  public void invalidate(int address, int length, boolean loaded) {
    boolean hit = false;
    for (int page = address >>> PAGE_BITS; page <= address + length - 1 >>> PAGE_BITS; page++) {
      List<Block> blocks = byPage.getOrDefault(page, List.of());
      for (int i = blocks.size() - 1; i >= 0; i--) {
        Block block = blocks.get(i);
        int fixed = block.lifted.fixedBytes().nextSetBit(Math.max(0, address - block.linear));
        if (block.expected == null && fixed >= 0 && block.linear + fixed < address + length) {
          drop(block);
          hit = true;
        }
      }
    }
    if (loaded) {
      overwritten.clear(address, address + length);
      rewritten.clear(address, address + length);
    } else if (hit) {
      (overwritten.get(address) ? rewritten : overwritten).set(address);
    }
  }

  public void dropAt(int linear) {
    for (Block block : List.copyOf(byPage.getOrDefault(linear >>> PAGE_BITS, List.of()))) {
      if (linear - block.linear >= 0 && linear - block.linear < block.length) {
        drop(block);
      }
    }
  }

  /** The other versions of an instruction that the program keeps rewriting. */
  List<Block> variants(Block of) {
    var variants = new ArrayList<Block>();
    for (Block block = table[of.linear & TABLE_SIZE - 1]; block != null; block = block.sibling) {
      if (block != of && isAt(block, of.linear, of.eip, of.modeBits) && block.lifted.unstable()) {
        variants.add(block);
      }
    }
    return variants;
  }

  /** Drops the blocks whose bytes depend on the A20 gate. */
  public void dropRemappable() {
    if (holdsRemappable) {
      holdsRemappable = false;
      all().stream().filter(BlockCache::isRemappable).forEach(this::drop);
    }
  }

  private static boolean isRemappable(Block block) {
    return Integer.compareUnsigned(block.linear + block.length, Memory.MEGABYTE) > 0;
  }

  List<Block> all() {
    return byPage.values().stream().flatMap(List::stream).distinct().toList();
  }

  void clear() {
    all().forEach(this::drop);
  }

  private void drop(Block block) {
    while (!block.units.isEmpty()) {
      block.units.getLast().drop();
    }
    unlink(block);
    for (int page = block.linear >>> PAGE_BITS;
        page <= block.linear + block.length - 1 >>> PAGE_BITS;
        page++) {
      List<Block> blocks = requireNonNull(byPage.get(page));
      blocks.remove(block);
      if (blocks.isEmpty()) {
        byPage.remove(page);
      }
    }
    ops -= block.ops.size();
    cpu.meter().interrupt();
  }

  private void unlink(Block block) {
    int index = block.linear & TABLE_SIZE - 1;
    Block previous = table[index];
    if (previous == block) {
      table[index] = block.sibling;
      return;
    }
    while (previous != null && previous.sibling != block) {
      previous = previous.sibling;
    }
    if (previous != null) {
      previous.sibling = block.sibling;
    }
  }
}
