package mode13.dos.ems;

import java.util.Arrays;
import mode13.cpu.Memory;
import mode13.dos.xms.DriverError;
import mode13.dos.xms.Physical;

/**
 * The four physical pages at E000h. The processor has no paging, so a page is mapped by copying it
 * in, and copied back when it makes way. A mapping is a handle in the high word and a logical page
 * in the low one.
 */
final class PageFrame {
  static final int SEGMENT = 0xE000;
  static final int SLOTS = 4;
  static final int SLOT_PARAGRAPHS = Pages.SIZE / 16;
  static final int UNMAPPED = -1;

  private static final int UNMAP_PAGE = 0xFFFF;

  private final transient Memory memory;
  private final transient Pages pages;
  private final int[] mappings = {UNMAPPED, UNMAPPED, UNMAPPED, UNMAPPED};

  PageFrame(Memory memory, Pages pages) {
    this.memory = memory;
    this.pages = pages;
  }

  /** The slot that starts at a segment. */
  static int slotAt(int segment) {
    int offset = segment - SEGMENT;
    DriverError.require(
        offset >= 0 && offset < SLOTS * SLOT_PARAGRAPHS && offset % SLOT_PARAGRAPHS == 0,
        Status.INVALID_PHYSICAL_PAGE);
    return offset / SLOT_PARAGRAPHS;
  }

  int[] mappings() {
    return mappings.clone();
  }

  void map(int slot, int handle, int page) {
    pages.handle(handle);
    DriverError.require(slot < SLOTS, Status.INVALID_PHYSICAL_PAGE);
    DriverError.require(
        page == UNMAP_PAGE || page < pages.count(handle), Status.INVALID_LOGICAL_PAGE);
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
  }

  /** Empties the slots whose pages have been freed. */
  void dropFreedPages() {
    for (int slot = 0; slot < SLOTS; slot++) {
      if (!exists(mappings[slot])) {
        mappings[slot] = UNMAPPED;
      }
    }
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

  /** A page that is in several slots gets the changes made through each, and so do the slots. */
  private void writeBack(int mapping) {
    if (mapping == UNMAPPED) {
      return;
    }
    byte[] ram = memory.bytes();
    int page = pageAddress(mapping);
    byte[] merged = null;
    boolean shared = false;
    for (int slot = 0; slot < SLOTS; slot++) {
      if (mappings[slot] == mapping) {
        int at = slotAddress(slot);
        if (merged == null) {
          merged = Arrays.copyOfRange(ram, at, at + Pages.SIZE);
        } else {
          shared = true;
          mergeChanges(ram, page, at, merged);
        }
      }
    }
    if (merged != null) {
      Physical.write(memory, page, merged);
    }
    for (int slot = 0; shared && slot < SLOTS; slot++) {
      if (mappings[slot] == mapping) {
        load(slot);
      }
    }
  }

  private static void mergeChanges(byte[] ram, int page, int slot, byte[] merged) {
    for (int i = 0; i < Pages.SIZE; i++) {
      if (ram[slot + i] != ram[page + i]) {
        merged[i] = ram[slot + i];
      }
    }
  }

  private void load(int slot) {
    byte[] ram = memory.bytes();
    System.arraycopy(ram, pageAddress(mappings[slot]), ram, slotAddress(slot), Pages.SIZE);
    memory.changed(slotAddress(slot), Pages.SIZE);
  }

  private boolean exists(int mapping) {
    Pages.Handle handle = pages.handles().get(mapping >>> 16);
    return handle != null && (mapping & 0xFFFF) < handle.addresses.size();
  }

  private int pageAddress(int mapping) {
    return pages.address(mapping >>> 16, mapping & 0xFFFF);
  }

  private static int slotAddress(int slot) {
    return SEGMENT * 16 + slot * Pages.SIZE;
  }
}
