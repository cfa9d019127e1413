package mode13.debugger.time;

import java.util.ArrayList;
import java.util.List;
import mode13.dos.host.StandardStreams.Connection;
import org.jspecify.annotations.Nullable;

/** The events of a run in order, and how far the machine has got through them. */
final class Tape {
  /** Generous, so that a tape within its limit also fits a file. */
  private static final int BYTES_PER_EVENT = 400;

  /** A place on the tape, with the last answer about the streams, which holds until the next. */
  record Mark(long index, @Nullable Connection connection) {}

  private final List<Event> events = new ArrayList<>();
  private long dropped;
  private int cursor;
  private long bytes;
  private @Nullable Connection connection;

  void load(List<Event> recorded) {
    events.addAll(recorded);
    recorded.forEach(event -> bytes += sizeOf(event));
  }

  List<Event> events() {
    return List.copyOf(events);
  }

  long bytes() {
    return bytes;
  }

  @Nullable Connection connection() {
    return connection;
  }

  /** Only at the end of the tape. */
  void append(Event event) {
    events.add(event);
    bytes += sizeOf(event);
    advance();
  }

  @Nullable Event next() {
    return cursor < events.size() ? events.get(cursor) : null;
  }

  void advance() {
    if (events.get(cursor++) instanceof Event.Answered(_, _, Answer.Connected(var changed))) {
      connection = changed;
    }
  }

  /** The count of the first event to come that is later than a count. */
  long nextCountAfter(long count) {
    for (int i = cursor; i < events.size(); i++) {
      if (events.get(i).count() > count) {
        return events.get(i).count();
      }
    }
    return Long.MAX_VALUE;
  }

  Mark mark() {
    return new Mark(dropped + cursor, connection);
  }

  void moveTo(Mark mark) {
    cursor = (int) (mark.index - dropped);
    connection = mark.connection;
  }

  /** Removes and returns the events to come. */
  List<Event> cutOff() {
    return remove(cursor, events.size());
  }

  void dropBefore(Mark mark) {
    int count = (int) (mark.index - dropped);
    remove(0, count);
    dropped += count;
    cursor -= count;
  }

  private List<Event> remove(int from, int to) {
    List<Event> removed = List.copyOf(events.subList(from, to));
    events.subList(from, to).clear();
    removed.forEach(event -> bytes -= sizeOf(event));
    return removed;
  }

  private static long sizeOf(Event event) {
    return switch (event) {
      case Event.Answered(_, _, Answer.Bytes(byte[] data)) -> BYTES_PER_EVENT + (long) data.length;
      case Event.Answered(_, _, Answer.Entries(var all)) -> BYTES_PER_EVENT * (1L + all.size());
      default -> BYTES_PER_EVENT;
    };
  }
}
