package mode13.dos.dpmi;

import mode13.dos.xms.ExtendedMemory;

/** The active client's blocks of extended memory. A block's handle is its address. */
final class Blocks {
  static final int PAGE = 0x1000;

  private final Supervisor host;
  private final ExtendedMemory extended;

  Blocks(Supervisor host, ExtendedMemory extended) {
    this.host = host;
    this.extended = extended;
  }

  /** New memory is zeroed, as under Windows. Programs come to rely on that. */
  int allocate(long size) {
    return allocate(size, Pages.USABLE);
  }

  int allocate(long size, int attributes) {
    DpmiError.require(size > 0, DpmiError.INVALID_VALUE);
    int address = extended.allocate(size);
    DpmiError.require(address != ExtendedMemory.NONE, DpmiError.PHYSICAL_MEMORY_UNAVAILABLE);
    record(address, 0, size, attributes);
    return address;
  }

  /** Returns the block's address, which changes if it could not grow where it was. */
  int resize(int address, long size, int attributes) {
    int old = size(address);
    DpmiError.require(size > 0, DpmiError.INVALID_VALUE);
    if (extended.resize(address, size)) {
      record(address, old, size, attributes);
      return address;
    }
    int moved = allocate(size, attributes);
    host.pages.copy(address, moved, old);
    free(address);
    return moved;
  }

  void free(int address) {
    DpmiError.require(host.client().blocks.remove(address) != null, DpmiError.INVALID_HANDLE);
    extended.free(address);
  }

  void freeAllOf(Client client) {
    client.blocks.keySet().forEach(extended::free);
  }

  int size(int address) {
    int size = host.client().blocks.getOrDefault(address, 0);
    DpmiError.require(size > 0, DpmiError.INVALID_HANDLE);
    return size;
  }

  int largestFree() {
    return extended.largestFreeBlock();
  }

  int freeBytes() {
    return extended.freeBytes();
  }

  int totalBytes() {
    return extended.totalBytes();
  }

  private void record(int address, int old, long size, int attributes) {
    int rounded = (int) Math.ceilDiv(size, PAGE) * PAGE;
    host.client().blocks.put(address, rounded);
    if (rounded > old) {
      host.pages.renew(address + old, rounded - old, attributes);
    }
  }
}
