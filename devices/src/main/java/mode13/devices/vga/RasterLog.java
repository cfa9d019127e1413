package mode13.devices.vga;

import java.util.Arrays;

/**
 * The lines on which colours and registers changed, so that raster effects can be drawn afterwards.
 *
 * <p>A picture is made of memory and registers as they are now. Only items that keep changing
 * several times a frame are played back instead, from the last whole frame. So a palette that was
 * just loaded shows at once, and copper bars show too. The guest never sees this log.
 */
final class RasterLog {
  // Items: the DAC's entries, the attribute controller's registers, and the CRTC's offset.
  static final int DAC = 0;
  static final int ATTRIBUTE = DAC + Dac.SIZE;
  static final int OFFSET = ATTRIBUTE + AttributeController.COUNT;
  static final int ITEMS = OFFSET + 1;

  /** More than the bus can carry in a standard frame. */
  private static final int CAPACITY = 16_384;

  private final Beam beam;
  private Changes current = new Changes();
  private Changes previous = new Changes();
  private long frame;

  /** How many frames in a row, up to the previous one, changed some item more than once. */
  private int busyFrames;

  RasterLog(Beam beam) {
    this.beam = beam;
  }

  void record(int item, int value) {
    catchUp();
    current.add(beam.comingLine(), item, value);
  }

  void clear() {
    current.clear();
    busyFrames = 0;
  }

  /** Starts to play the last whole frame over the present values of the items. */
  Playback play(int[] items) {
    catchUp();
    return new Playback(previous, busyFrames > 1 ? previous.size : 0, items);
  }

  private void catchUp() {
    long now = beam.frame();
    if (now != frame) {
      busyFrames = now == frame + 1 && current.hasRepeats ? Math.min(busyFrames + 1, 2) : 0;
      frame = now;
      Changes finished = current;
      current = previous;
      previous = finished;
      current.clear();
    }
  }

  /** The changes of one frame, each a line, an item and a value packed in a long. */
  private static final class Changes {
    private final int[] counts = new int[ITEMS];
    private long[] entries = new long[Dac.SIZE];
    private int size;
    private boolean hasRepeats;

    void add(int line, int item, int value) {
      if (size == CAPACITY) {
        return;
      }
      if (size == entries.length) {
        entries = Arrays.copyOf(entries, 2 * size);
      }
      entries[size++] = (long) line << 48 | (long) item << 32 | value;
      hasRepeats |= ++counts[item] > 1;
    }

    void clear() {
      Arrays.fill(counts, 0);
      size = 0;
      hasRepeats = false;
    }
  }

  /** Applies a frame's changes to an array of items, line by line. */
  static final class Playback {
    private final Changes changes;
    private final int size;
    private final int[] items;
    private int next;

    private Playback(Changes changes, int size, int[] items) {
      this.changes = changes;
      this.size = size;
      this.items = items;
      // The effect repeats, so the frame begins with the values that it ends with.
      advanceTo(Integer.MAX_VALUE);
      next = 0;
    }

    /** Tells whether any item was changed on the way. */
    boolean advanceTo(int line) {
      boolean changed = false;
      for (; next < size && changes.entries[next] >>> 48 <= line; next++) {
        long entry = changes.entries[next];
        int item = (int) (entry >>> 32) & 0xFFFF;
        if (changes.counts[item] > 1) {
          items[item] = (int) entry;
          changed = true;
        }
      }
      return changed;
    }
  }
}
