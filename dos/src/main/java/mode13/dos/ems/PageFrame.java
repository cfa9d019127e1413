package mode13.dos.ems;

import mode13.cpu.Memory;
import mode13.cpu.Stateful;
import mode13.cpu.Watch;
import mode13.cpu.Watchpoints;
import mode13.dos.xms.DriverError;
import org.jspecify.annotations.Nullable;

/**
 * The four physical pages at E000h. The processor has no paging, so a page is mapped by copying it
 * in, and copied back when it makes way. A page that is in several slots has them watched, and each
 * write repeated in the others. A mapping is a handle in the high word and a logical page in the
 * low one.
 */
final class PageFrame implements Stateful {
  static final int SEGMENT = 0xE000;
  static final int SLOTS = 4;
  static final int SLOT_PARAGRAPHS = LogicalPages.SIZE / 16;
  static final int UNMAPPED = -1;

  private static final int UNMAP_PAGE = 0xFFFF;

  private final transient Memory memory;
  private final transient LogicalPages pages;
  private final transient Watchpoints watchpoints;
  private final transient @Nullable Watch[] watches = new Watch[SLOTS];
  private final int[] mappings = {UNMAPPED, UNMAPPED, UNMAPPED, UNMAPPED};

  PageFrame(Memory memory, LogicalPages pages) {
    this.memory = memory;
    watchpoints = new Watchpoints(memory);
    this.pages = pages;
  }

  /** The slot that starts at a segment. */
  static int slotAt(int segment) {
    int offset = segment - SEGMENT;
    DriverError.require(
        offset >= 0 && offset < SLOTS * SLOT_PARAGRAPHS && offset % SLOT_PARAGRAPHS == 0,
        EmsStatus.INVALID_PHYSICAL_PAGE);
    return offset / SLOT_PARAGRAPHS;
  }

  int[] mappings() {
    return mappings.clone();
  }

  void map(int slot, int handle, int page) {
    pages.handle(handle);
    DriverError.require(slot < SLOTS, EmsStatus.INVALID_PHYSICAL_PAGE);
    DriverError.require(
        page == UNMAP_PAGE || page < pages.count(handle), EmsStatus.INVALID_LOGICAL_PAGE);
    restore(slot, page == UNMAP_PAGE ? UNMAPPED : handle << 16 | page);
  }

  /** Brings back a saved mapping. One whose page has since been freed leaves the slot empty. */
  void restore(int slot, int mapping) {
    if (mappings[slot] == mapping) {
      return;
    }
    writeBack(mappings[slot]);
    mappings[slot] = UNMAPPED;
    if (exists(mapping)) {
      writeBack(mapping);
      mappings[slot] = mapping;
      load(slot);
    }
    watchAliases();
  }

  /** Aliases in a snapshot of version 1 may differ. Each then gets the changes made through any. */
  @Override
  public void restored() {
    watchAliases();
    for (int slot = 0; slot < SLOTS; slot++) {
      if (watches[slot] != null && exists(mappings[slot])) {
        byte[] ram = bytesWith(mappings[slot]);
        int page = pageAddress(mappings[slot]);
        for (int i = 0; i < LogicalPages.SIZE; i++) {
          if (ram[slotAddress(slot) + i] != ram[page + i]) {
            repeatWrite(slotAddress(slot) + i);
          }
        }
      }
    }
  }

  /** Empties the slots whose pages have been freed. */
  void dropFreedPages() {
    for (int slot = 0; slot < SLOTS; slot++) {
      if (!exists(mappings[slot])) {
        mappings[slot] = UNMAPPED;
      }
    }
    watchAliases();
  }

  /** Makes the logical pages hold what the frame does. */
  void writeBackAll() {
    for (int mapping : mappings) {
      writeBack(mapping);
    }
  }

  /** Makes the slots of one handle hold what its logical pages do. */
  void reload(int handle) {
    for (int slot = 0; slot < SLOTS; slot++) {
      if (mappings[slot] >>> 16 == handle) {
        load(slot);
      }
    }
  }

  private void writeBack(int mapping) {
    for (int slot = 0; mapping != UNMAPPED && slot < SLOTS; slot++) {
      if (mappings[slot] == mapping) {
        byte[] ram = bytesWith(mapping);
        System.arraycopy(ram, slotAddress(slot), ram, pageAddress(mapping), LogicalPages.SIZE);
        memory.changed(pageAddress(mapping), LogicalPages.SIZE);
        return;
      }
    }
  }

  private void watchAliases() {
    for (int slot = 0; slot < SLOTS; slot++) {
      Watch watch = watches[slot];
      if (watch == null && hasAlias(slot)) {
        watch = Watch.ofChanges(slotAddress(slot), LogicalPages.SIZE, this::repeatWrite);
        watches[slot] = watch;
        watchpoints.add(watch);
      } else if (watch != null && !hasAlias(slot)) {
        watches[slot] = null;
        watchpoints.remove(watch);
        memory.changed(slotAddress(slot), LogicalPages.SIZE); // which lifts the watch's guards
      }
    }
  }

  private boolean hasAlias(int slot) {
    for (int other = 0; other < SLOTS; other++) {
      if (other != slot && mappings[other] == mappings[slot]) {
        return mappings[slot] != UNMAPPED;
      }
    }
    return false;
  }

  /** The repeated writes come back here, and end once they change nothing. */
  private void repeatWrite(int address) {
    int offset = address - slotAddress(0);
    for (int slot = 0; slot < SLOTS; slot++) {
      if (mappings[slot] == mappings[offset / LogicalPages.SIZE]) {
        memory.write8(slotAddress(slot) + offset % LogicalPages.SIZE, memory.peek8(address));
      }
    }
  }

  private void load(int slot) {
    byte[] ram = bytesWith(mappings[slot]);
    System.arraycopy(ram, pageAddress(mappings[slot]), ram, slotAddress(slot), LogicalPages.SIZE);
    memory.changed(slotAddress(slot), LogicalPages.SIZE);
  }

  private boolean exists(int mapping) {
    LogicalPages.Handle handle = pages.handles().get(mapping >>> 16);
    return handle != null && (mapping & 0xFFFF) < handle.addresses.size();
  }

  private byte[] bytesWith(int mapping) {
    return memory.bytesUpTo(pageAddress(mapping) + LogicalPages.SIZE);
  }

  private int pageAddress(int mapping) {
    return pages.address(mapping >>> 16, mapping & 0xFFFF);
  }

  private static int slotAddress(int slot) {
    return SEGMENT * 16 + slot * LogicalPages.SIZE;
  }
}
