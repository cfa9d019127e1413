package mode13.cpu.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import mode13.cpu.vector.KernelWriter.Frame;
import mode13.cpu.vector.KernelWriter.Place;
import mode13.cpu.vector.KernelWriter.Transfer;
import mode13.cpu.vector.Stream.Cell;
import org.jspecify.annotations.Nullable;

/**
 * Runs a strip of iterations at a time, in a shape that the host's compiler turns into vector code.
 *
 * <p>That compiler must see that no store can reach a later load. So a kernel stores into buffers
 * that are then copied out, unless it only updates one stream in place. It needs elements without
 * gaps too, so any others are gathered into buffers first, or scattered from them afterwards.
 */
final class Strips {
  /** In elements. A few buffers of this length fit in the first-level cache. */
  private static final int LENGTH = Integer.getInteger("len", 1024);

  /** Elements in the host's widest vector. */
  private static final int VECTOR = 8;

  private static final int PAD = Integer.getInteger("pad", 8);

  /** How far past its last element a kernel may read. */
  static final int OVERRUN = 4 * VECTOR * Long.BYTES + Stream.NEAR;

  /** What gathering or scattering an element costs, in operations. */
  private static final int MOVE_COST = 6;

  /**
   * A reduction's totals are added up one by one at the end, so there must be far fewer than
   * iterations.
   */
  private static final int ITERATIONS_PER_TOTAL = 8;

  /** A place whose elements pass through a buffer one by one. */
  private static final class Staged {
    final Place place;
    final long[] buffer = new long[LENGTH + 4 * VECTOR];

    Staged(Place place) {
      this.place = place;
    }
  }

  private final Loop loop;
  private final Frame frame;
  private final List<Reduction> reductions;
  private final long[][] totals;
  private final int factor;

  /** -1 if the streams move down. Each strip is then done from its lowest address up. */
  private final int direction;

  private final List<Transfer> transfers = new ArrayList<>();
  private final List<Staged> gathered = new ArrayList<>();
  private final List<Staged> scattered = new ArrayList<>();
  private final boolean padded;
  private final @Nullable Kernel kernel;

  Strips(Loop loop, Frame frame, List<Assumption> assumptions) {
    this.loop = loop;
    reductions = loop.reductions;
    this.frame = frame;
    var rolling = new Rolling(loop);
    factor = rolling.factor;
    direction = !loop.cells.isEmpty() && loop.cells.getLast().stream().stride < 0 ? -1 : 1;
    totals = new long[reductions.size()][LENGTH];
    Simplified work = Simplified.cheapest(loop.results(rolling.stores), assumptions);
    var loads = new ArrayList<Cell>();
    for (Cell cell : loop.cells) {
      if (!cell.stores() && work.reads(cell.value().number())) {
        loads.add(cell);
        addLoad(cell);
      }
    }
    boolean inPlace = isInPlace(loads, rolling.stores);
    for (int i = 0; i < totals.length; i++) {
      transfers.add(new Transfer(reductions.get(i).slot(), null, null, totals[i]));
    }
    for (int i = 0; i < totals.length; i++) {
      transfers.add(
          new Transfer(0, work.of(loop.body.after(reductions.get(i).slot())), null, totals[i]));
    }
    for (Cell store : rolling.stores) {
      addStore(place(store), work.of(store.value()), inPlace);
    }
    padded = !inPlace && reductions.isEmpty();
    boolean pays = MOVE_COST * (gathered.size() + scattered.size()) <= work.cost();
    kernel = pays ? KernelWriter.write(frame, transfers, Map.of()) : null;
    if (Boolean.getBoolean("log"))
      System.err.println(
          "JIT strips "
              + java.lang.management.ManagementFactory.getRuntimeMXBean().getUptime()
              + " cost "
              + work.cost()
              + " x"
              + factor
              + " g"
              + gathered.size()
              + " s"
              + scattered.size()
              + " "
              + inPlace
              + (kernel != null));
  }

  /**
   * Returns false, with nothing done, if strips no longer than {@code reach} would gain nothing.
   */
  boolean run(int iterations, int reach) {
    int length = Math.min(reach, LENGTH / factor);
    length = totals.length == 0 ? length : Math.min(length, iterations / ITERATIONS_PER_TOTAL);
    if (kernel == null || length * factor < 2 * VECTOR) {
      return false;
    }
    for (int done = 0; done < iterations; done += length) {
      strip(kernel, done, Math.min(length, iterations - done));
    }
    for (int i = 0; i < totals.length; i++) {
      addUp(reductions.get(i), totals[i], length);
    }
    return true;
  }

  private void strip(Kernel code, int first, int iterations) {
    int count = iterations * factor;
    int start = direction > 0 ? first : first + iterations - 1;
    boolean pads = padded && PAD > 0;
    for (int i = 0; i < frame.addresses.length; i++) {
      Stream stream = loop.streams.get(i);
      frame.addresses[i] = stream.address + start * stream.stride;
      pads &= frame.addresses[i] + count * Long.BYTES < frame.memory.length - OVERRUN;
    }
    for (int i = 0; i < gathered.size(); i++) {
      gather(gathered.get(i), count);
    }
    code.run(pads ? (count + PAD - 2 & -PAD) + 1 : count, count);
    for (int i = 0; i < scattered.size(); i++) {
      scatter(scattered.get(i), count);
    }
  }

  private void gather(Staged staged, int count) {
    Place place = staged.place;
    int at = frame.addresses[place.stream()] + place.displacement();
    for (int i = 0; i < count; i++, at += place.stride()) {
      staged.buffer[i] = Stream.read(frame.memory, at, place.size());
    }
  }

  private void scatter(Staged staged, int count) {
    Place place = staged.place;
    int at = frame.addresses[place.stream()] + place.displacement();
    for (int i = 0; i < count; i++, at += place.stride()) {
      Stream.write(frame.memory, at, place.size(), staged.buffer[i]);
    }
  }

  private void addUp(Reduction reduction, long[] parts, int length) {
    long total = frame.inputs[reduction.slot()];
    for (int i = 0; i < length; i++) {
      total = reduction.op().apply(total, parts[i]);
    }
    frame.inputs[reduction.slot()] = total;
    Arrays.fill(parts, 0, length, 0);
  }

  private void addLoad(Cell load) {
    Place place = place(load);
    if (isDense(place)) {
      transfers.add(new Transfer(load.value().number(), null, place, null));
    } else {
      gathered.add(new Staged(place));
      transfers.add(new Transfer(load.value().number(), null, null, gathered.getLast().buffer));
    }
  }

  private void addStore(Place place, Expr value, boolean inPlace) {
    if (!isDense(place)) {
      scattered.add(new Staged(place));
      transfers.add(new Transfer(0, value, null, scattered.getLast().buffer));
    } else if (inPlace) {
      transfers.add(new Transfer(0, value, place, null));
    } else {
      int length = LENGTH + 4 * VECTOR;
      transfers.add(
          new Transfer(
              0, value, place, place.size() == Long.BYTES ? new long[length] : new int[length]));
    }
  }

  private boolean isInPlace(List<Cell> loads, List<Cell> stores) {
    boolean same = stores.size() == 1;
    for (int i = 0; same && i < loads.size(); i++) {
      Cell load = loads.get(i);
      Cell store = stores.getFirst();
      same =
          load.stream() == store.stream()
              && load.displacement() == store.displacement()
              && load.size() == store.size();
    }
    return same;
  }

  private Place place(Cell cell) {
    Stream stream = cell.stream();
    return new Place(
        stream.index, cell.displacement(), direction * stream.stride / factor, cell.size());
  }

  private static boolean isDense(Place place) {
    return place.stride() == place.size() && place.size() >= Integer.BYTES;
  }
}
