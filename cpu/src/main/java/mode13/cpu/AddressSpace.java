package mode13.cpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What lies where in {@link Memory}: the array, the A20 gate, the ROMs, devices, and the ranges
 * that others guard. It is a superclass so that the bus reaches these fields with no further load.
 */
public abstract sealed class AddressSpace permits Memory {
  /** Enough for two pages of 1024x768x32, or one of 1280x1024x32. */
  public static final int VIDEO_SIZE = 8 << 20;

  public static final int ROM_START = 0xF0000;
  public static final int VIDEO_ROM_START = 0xC0000;
  private static final int VIDEO_ROM_END = 0xC8000;
  public static final int MEGABYTE = 1 << 20;

  /** What the segments' windows and the cache of lifted code must hear of. */
  public interface Observer {
    /** Guarded bytes have changed. {@code loaded} means by a service, as a whole block. */
    default void guardedBytesChanged(int address, int length, boolean loaded) {}

    /** Memory and its guards are in new arrays. */
    default void moved() {}

    /** A range is about to be guarded for a {@link Snooper}. */
    default void guarding(int address, int length) {}

    /** What is plain memory has changed. If {@code remapped}, so has the code at some addresses. */
    void layoutChanged(boolean remapped);
  }

  /** All that real mode can reach, with the high memory area. */
  private static final int LOW_SIZE = MEGABYTE + 0x10000;

  /** Enough for nearly every DOS program, and all that DMA can reach. */
  private static final int ISA_SIZE = 16 * MEGABYTE;

  private static final Snooper[] NO_SNOOPERS = {};

  /** It grows as more is needed, in two steps: clearing all of it is much of a short run. */
  byte[] bytes = new byte[LOW_SIZE];

  final transient int fullSize;
  private boolean a20 = true;
  private boolean romLocked;

  final transient Guards guards = new Guards(LOW_SIZE);
  final transient List<Observer> observers = new ArrayList<>();

  /** Replaced and never changed, as a snooper may leave while it is being told of an access. */
  transient Snooper[] snoopers = NO_SNOOPERS;

  transient @Nullable Mmio device;
  transient @Nullable Mmio highDevice;
  private transient int videoRomEnd = VIDEO_ROM_END;
  private transient int deviceStart;
  private transient int deviceEnd;
  private transient boolean announcedA20 = true;

  /** Reads below this address need no more checks. */
  private transient int firstHole;

  AddressSpace(int ramSize) {
    fullSize = ramSize + VIDEO_SIZE;
    firstHole = bytes.length;
  }

  /** The size of RAM, which is also the address of video memory. */
  public int ramSize() {
    return fullSize - VIDEO_SIZE;
  }

  /** That of RAM and video memory together. */
  public int size() {
    return fullSize;
  }

  /**
   * The whole array. Write through it only where no code can run, or call {@link Memory#changed}.
   */
  public byte[] bytes() {
    return bytesUpTo(fullSize);
  }

  /** The same, for one who needs only what lies below an address. */
  public byte[] bytesUpTo(int end) {
    if (bytes.length < Math.min(end, fullSize)) {
      bytes = Arrays.copyOf(bytes, end <= ISA_SIZE ? Math.min(ISA_SIZE, fullSize) : fullSize);
      guards.grow(bytes.length);
      for (Observer observer : observers) {
        observer.moved();
      }
      layoutChanged();
    }
    return bytes;
  }

  /**
   * The array as it is now, which covers low memory and whatever {@link #isPlain}. Do not keep it.
   */
  public byte[] plainBytes() {
    return bytes;
  }

  public Guards guards() {
    return guards;
  }

  public boolean a20() {
    return a20;
  }

  public void setA20(boolean enabled) {
    if (a20 != enabled) {
      a20 = enabled;
      layoutChanged();
    }
  }

  /** From now on the two ROMs ignore writes. */
  public void lockRom() {
    romLocked = true;
    guards.set(VIDEO_ROM_START, VIDEO_ROM_END - VIDEO_ROM_START);
    guards.set(ROM_START, MEGABYTE - ROM_START);
  }

  /** Has what lies between the ROMs ignore writes too. It is wiring: repeat it on restore. */
  public void lockUpperMemory() {
    videoRomEnd = ROM_START;
    guard(VIDEO_ROM_END, ROM_START - VIDEO_ROM_END);
  }

  public boolean isRom(int address) {
    return romLocked
        && (address >= ROM_START
            ? address < MEGABYTE
            : address >= VIDEO_ROM_START && address < videoRomEnd);
  }

  /** Gives one range to a device, in place of any earlier one. It is wiring: map it on restore. */
  public void mapDevice(int start, int end, Mmio device) {
    this.device = device;
    moveDevice(start, end);
  }

  /** Gives a device the upper half of the address space, where there is never RAM. */
  public void mapHighDevice(Mmio device) {
    highDevice = device;
  }

  public void unmapDevice() {
    device = null;
    moveDevice(0, 0);
  }

  public void observe(Observer observer) {
    observers.add(observer);
  }

  /**
   * While any snooper is attached, each write through the bus is reported and goes byte by byte.
   */
  void attach(Snooper snooper) {
    if (!Arrays.asList(snoopers).contains(snooper)) {
      snoopers = Arrays.copyOf(snoopers, snoopers.length + 1);
      snoopers[snoopers.length - 1] = snooper;
    }
  }

  void detach(Snooper snooper) {
    if (snoopers.length > 0 && Arrays.asList(snoopers).contains(snooper)) {
      var others = new ArrayList<>(List.of(snoopers));
      others.remove(snooper);
      snoopers = others.toArray(NO_SNOOPERS);
    }
  }

  /** Makes the engines leave the writes to a range to the bus. */
  void guard(int start, int length) {
    for (int i = 0; length > 0 && i < observers.size(); i++) {
      observers.get(i).guarding(start, length);
    }
    if (contains(start, length)) {
      guards.set(start, length);
      return;
    }
    for (int i = 0; i < length; i++) {
      if (contains(start + i, 1)) {
        guards.set(start + i, 1);
      }
    }
  }

  /** Where an address leads, given the A20 gate. */
  public int physical(int address) {
    return a20 ? address : address & ~MEGABYTE;
  }

  /** The quick part of {@link #isPlain}, for a size that is not 0. */
  final boolean isLow(int address, int size) {
    return address >= 0 && size <= firstHole - address;
  }

  /** Whether a range is not empty, and can be read straight from the array. */
  public boolean isPlain(int address, int length) {
    return address >= 0
        && length > 0
        && (length <= firstHole - address || nextHole(address) - address >= length);
  }

  /** The device that has all of a range, if nothing else needs to see an access to it. */
  public @Nullable Mmio deviceAt(int address, int length) {
    return snoopers.length == 0 && isDevice(address, length) ? device : null;
  }

  /** Whether a write of up to 8 bytes is sure to change no code and meet no snooper. */
  public boolean isHarmless(int address, int size) {
    return snoopers.length == 0
        && physical(address) == address
        && physical(address + size) == address + size
        && address >= 0
        && address <= bytes.length - size
        && !guards.hits(address, size);
  }

  /** The first address from {@code address} up that is not plain memory. */
  int nextHole(int address) {
    int hole = a20 ? bytes.length : MEGABYTE;
    if (deviceEnd > address) {
      hole = Math.min(hole, deviceStart);
    }
    for (Snooper snooper : snoopers) {
      hole = Math.min(hole, snooper.nextHole(address));
    }
    return Math.max(hole, address);
  }

  /** The first address above {@code hole} at which plain memory may start again. */
  int holeEnd(int hole) {
    int end = hole >= deviceStart && hole < deviceEnd ? deviceEnd : Integer.MAX_VALUE;
    for (Snooper snooper : snoopers) {
      end = Math.min(end, snooper.holeEnd(hole));
    }
    return end;
  }

  /** Whether a range is clear of ROM and of what a snooper guards. */
  public boolean guardsOnlyCode(int address, int length) {
    int end = address + length;
    boolean meetsRom =
        romLocked
            && (address < MEGABYTE && end > ROM_START
                || address < videoRomEnd && end > VIDEO_ROM_START);
    return !meetsRom && !isSnooped(address, length);
  }

  private boolean isSnooped(int address, int length) {
    for (Snooper snooper : snoopers) {
      if (snooper.guards(address, length)) {
        return true;
      }
    }
    return false;
  }

  boolean isDevice(int address, int size) {
    return address >= deviceStart && address <= deviceEnd - size;
  }

  /** Whether a write to a range would have the array replaced. */
  public boolean isBeyondArray(int address, int length) {
    return bytes.length < fullSize && address > bytes.length - length && address < fullSize;
  }

  /** Whether the range exists. If it does, it is in the array afterwards. */
  boolean contains(int address, int length) {
    if (address < 0 || address > fullSize - length) {
      return false;
    }
    var _ = bytesUpTo(address + length);
    return true;
  }

  private void moveDevice(int start, int end) {
    if (start != deviceStart || end != deviceEnd) {
      deviceStart = start;
      deviceEnd = end;
      layoutChanged();
    }
  }

  void layoutChanged() {
    boolean remapped = a20 != announcedA20;
    announcedA20 = a20;
    firstHole = nextHole(0);
    for (Observer observer : observers) {
      observer.layoutChanged(remapped);
    }
  }
}
