package mode13.cpu.interpreter;

import mode13.cpu.Bytes;
import mode13.cpu.Guards;
import mode13.cpu.IdleJournal;
import mode13.cpu.Memory;
import mode13.cpu.Mmu;
import mode13.cpu.PageWalk;
import mode13.cpu.Segment;
import mode13.cpu.SegmentWindow;
import mode13.cpu.ir.IrOpcode;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Site;
import mode13.cpu.ir.Value;
import mode13.cpu.state.Accesses;
import mode13.cpu.state.Cpu;

/** The loads and stores of {@link IrInterpreter}, which note in each site what it has met. */
final class MemoryOps {
  private final Cpu cpu;
  private final Memory memory;
  private final Guards guards;
  private final IdleJournal journal;

  MemoryOps(Cpu cpu) {
    this.cpu = cpu;
    journal = cpu.idleJournal();
    memory = cpu.memory();
    guards = cpu.memory().guards();
  }

  /**
   * Takes the sum of the operands, and what a store is to store. Returns what a load has loaded.
   */
  long access(Op op, int sum, long value, int displacement) {
    Op.Access access = op.access();
    Segment segment = cpu.segment(access.segment());
    int offset = sum & Value.mask(access.addressBits());
    int size = access.size();
    boolean write = op.code != IrOpcode.LOAD;
    int address = plainAddress(segment, offset, size, write);
    if (address == Mmu.NONE && op.site.paged) {
      // Touching a page for the first time is no reason to compile the instruction as a slow one.
      cpu.setEip(op.site.eip);
      var _ = cpu.require(segment, offset, size, write);
      address = plainAddress(segment, offset, size, write);
    }
    if (address != Mmu.NONE && op.site.paged) {
      notePage(op, segment.base + offset, address);
    }
    boolean plain = address != Mmu.NONE && !(write && isGuarded(op.site, address, size));
    if (!plain) {
      op.site.slow = true;
      cpu.setEip(op.site.eip + displacement);
      int linear = cpu.require(segment, offset, size, write);
      if (memory.isBeyondArray(linear, size)) {
        var _ = memory.bytesUpTo(linear + size);
      }
    }
    if (op.code == IrOpcode.RESERVE) {
      return 0;
    }
    if (!op.code.isStore()) {
      return plain ? get(address, size) : Accesses.read(cpu, segment, offset, size);
    }
    if (!plain || journal.isOpen()) {
      Accesses.write(cpu, segment, offset, size, value);
    } else if (size == Long.BYTES) {
      Bytes.put64(memory.plainBytes(), address, value);
    } else {
      Bytes.put(memory.plainBytes(), address, size, (int) value);
    }
    return 0;
  }

  private long get(int address, int size) {
    return size == Long.BYTES
        ? Bytes.get64(memory.plainBytes(), address)
        : Bytes.get(memory.plainBytes(), address, size);
  }

  private int plainAddress(SegmentWindow window, int offset, int size, boolean write) {
    return cpu.mmu().isPaging()
        ? window.pagedAddress(cpu.mmu(), offset, size, write)
        : window.plainAddress(offset, size, write);
  }

  private void notePage(Op op, int linear, int physical) {
    op.site.nearCode |= op.code != IrOpcode.LOAD && !cpu.mmu().isUnguarded(linear);
    if (op.isLocalOrGlobal()) {
      op.site.reached(linear >>> PageWalk.PAGE_BITS, physical - linear);
    }
  }

  private boolean isGuarded(Site site, int address, int size) {
    if (!guards.isNear(address)) {
      return false;
    }
    site.nearCode = true;
    return guards.hits(address, size);
  }
}
