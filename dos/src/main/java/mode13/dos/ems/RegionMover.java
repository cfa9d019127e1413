package mode13.dos.ems;

import static mode13.cpu.Reg.AL;
import static mode13.cpu.Reg.SI;
import static mode13.cpu.Seg.DS;

import java.util.Arrays;
import mode13.cpu.LinearMemory;
import mode13.cpu.Memory;
import mode13.dos.core.Caller;
import mode13.dos.xms.DriverError;
import mode13.dos.xms.PhysicalMemory;

/** EMS function 57h: moves or exchanges regions of conventional and expanded memory. */
final class RegionMover {
  private static final int CONVENTIONAL = -1;
  private static final int SOURCE = 4;
  private static final int DESTINATION = 11;

  /** The start is a linear address, or an offset in all the pages of a handle. */
  private record Region(int handle, int start) {}

  private final Caller caller;
  private final LinearMemory memory;
  private final LogicalPages pages;
  private final PageFrame frame;

  RegionMover(Caller caller, LogicalPages pages, PageFrame frame) {
    this.caller = caller;
    this.pages = pages;
    this.frame = frame;
    memory = caller.memory();
  }

  void call() {
    DriverError.require(caller.get(AL) <= 1, EmsStatus.UNDEFINED_SUBFUNCTION);
    boolean exchanges = caller.get(AL) == 1;
    int request = caller.address(DS, SI);
    int length = memory.read32(request);
    DriverError.require(length >= 0 && length <= Memory.MEGABYTE, EmsStatus.LONGER_THAN_A_MEGABYTE);
    Region source = region(request + SOURCE, length);
    Region destination = region(request + DESTINATION, length);
    boolean overlap =
        source.handle == destination.handle && Math.abs(source.start - destination.start) < length;
    DriverError.require(!(exchanges && overlap), EmsStatus.EXCHANGE_OVERLAPS);
    byte[] moved = read(source, length);
    if (exchanges) {
      write(source, read(destination, length));
    }
    write(destination, moved);
    caller.spend(length * caller.costs().byteMoved);
    DriverError.require(!overlap || source.handle == CONVENTIONAL, EmsStatus.MOVED_WITH_OVERLAP);
  }

  private Region region(int field, int length) {
    int type = memory.read8(field);
    int handle = memory.read16(field + 1);
    int offset = memory.read16(field + 3);
    int segmentOrPage = memory.read16(field + 5);
    DriverError.require(type <= 1, EmsStatus.UNDEFINED_MEMORY_TYPE);
    if (type == 0) {
      int address = segmentOrPage * 16 + offset;
      DriverError.require(address + length <= Memory.MEGABYTE, EmsStatus.WRAPS_AT_A_MEGABYTE);
      return new Region(CONVENTIONAL, address);
    }
    DriverError.require(segmentOrPage < pages.count(handle), EmsStatus.INVALID_LOGICAL_PAGE);
    DriverError.require(offset < LogicalPages.SIZE, EmsStatus.OFFSET_OUTSIDE_PAGE);
    int start = segmentOrPage * LogicalPages.SIZE + offset;
    DriverError.require(
        start + length <= pages.count(handle) * LogicalPages.SIZE, EmsStatus.REGION_TOO_LONG);
    return new Region(handle, start);
  }

  private byte[] read(Region region, int length) {
    if (region.handle == CONVENTIONAL) {
      return memory.readBytes(region.start, length);
    }
    frame.writeBackAll();
    var data = new byte[length];
    for (int done = 0; done < length; done += piece(region, done, length)) {
      int address = address(region, done);
      int piece = piece(region, done, length);
      System.arraycopy(memory.bus().bytesUpTo(address + piece), address, data, done, piece);
    }
    return data;
  }

  private void write(Region region, byte[] data) {
    if (region.handle == CONVENTIONAL) {
      memory.writeBytes(region.start, data);
      return;
    }
    frame.writeBackAll();
    for (int done = 0; done < data.length; done += piece(region, done, data.length)) {
      byte[] piece = Arrays.copyOfRange(data, done, done + piece(region, done, data.length));
      PhysicalMemory.write(memory.bus(), address(region, done), piece);
    }
    frame.reload(region.handle);
  }

  private int address(Region region, int offset) {
    int position = region.start + offset;
    return pages.address(region.handle, position / LogicalPages.SIZE)
        + position % LogicalPages.SIZE;
  }

  /** How much of the rest lies in one page. */
  private static int piece(Region region, int done, int length) {
    return Math.min(length - done, LogicalPages.SIZE - (region.start + done) % LogicalPages.SIZE);
  }
}
