package mode13.dos.midpak;

import java.util.ArrayDeque;
import java.util.function.IntConsumer;
import mode13.devices.sound.MidiOut;

/** Plays the events of one XMI sequence, a tick at a time. Damaged events just end it. */
final class XmiPlayer {
  /** In the order of the numbers that MIDPAK reports. */
  enum Status {
    STOPPED,
    PLAYING,
    DONE
  }

  private static final int META = 0xFF;
  private static final int END_OF_TRACK = 0x2F;

  // These controllers speak to the player, not to the synthesizer.
  private static final int FIRST_OWN_CONTROLLER = 110;
  private static final int FOR_LOOP = 116;
  private static final int NEXT_LOOP = 117;
  private static final int TRIGGER = 119;
  private static final int LAST_OWN_CONTROLLER = 120;

  private static final int FOR_EVER = 0;
  private static final int REPEAT_THRESHOLD = 64;
  private static final int MAX_LOOP_DEPTH = 4;

  /** More than this can only be a loop that takes no time. */
  private static final int MAX_EVENTS_PER_TICK = 4096;

  private record Loop(int start, int count) {}

  private final transient Instruments instruments;
  private final transient IntConsumer onTrigger;

  private final ArrayDeque<Loop> loops = new ArrayDeque<>();
  private byte[] events = {};
  private Status status = Status.STOPPED;
  private int position;
  private int delay;

  XmiPlayer(Instruments instruments, IntConsumer onTrigger) {
    this.instruments = instruments;
    this.onTrigger = onTrigger;
  }

  Status status() {
    return status;
  }

  void play(byte[] sequence) {
    unload();
    instruments.reset();
    events = sequence.clone();
    status = Status.PLAYING;
  }

  /** Stops, keeping the position. */
  void stop() {
    if (status == Status.PLAYING) {
      instruments.silence();
      status = Status.STOPPED;
    }
  }

  void resume() {
    if (status == Status.STOPPED && events.length > 0) {
      status = Status.PLAYING;
    }
  }

  void unload() {
    stop();
    status = Status.STOPPED;
    events = new byte[0];
    loops.clear();
    position = 0;
    delay = 0;
  }

  void tick() {
    if (status == Status.PLAYING && delay > 0) {
      delay--;
    }
    for (int count = 0; status == Status.PLAYING && delay == 0; count++) {
      if (position >= events.length || count == MAX_EVENTS_PER_TICK) {
        finish();
      } else {
        event(nextByte());
      }
    }
  }

  private void event(int first) {
    if (first < MidiOut.NOTE_OFF) {
      delay = first;
    } else if (first < MidiOut.SYSTEM_EXCLUSIVE) {
      channelEvent(first, nextByte(), MidiOut.dataLength(first) == 2 ? nextByte() : 0);
    } else if (first == META && nextByte() == END_OF_TRACK) {
      finish();
    } else {
      // Tempo is already in the delays, and exclusive messages are meant for an MT-32.
      int length = nextNumber();
      position += length;
    }
  }

  private void channelEvent(int kind, int first, int second) {
    if ((kind & 0xF0) == MidiOut.NOTE_ON) {
      instruments.playNote(kind & 0xF, first, second, nextNumber());
    } else if ((kind & 0xF0) != MidiOut.CONTROL
        || first < FIRST_OWN_CONTROLLER
        || first > LAST_OWN_CONTROLLER) {
      instruments.send(kind, first, second);
    } else if (first == FOR_LOOP && loops.size() < MAX_LOOP_DEPTH) {
      loops.push(new Loop(position, second));
    } else if (first == NEXT_LOOP && !loops.isEmpty()) {
      endOfLoop(loops.pop(), second >= REPEAT_THRESHOLD);
    } else if (first == TRIGGER) {
      onTrigger.accept(second);
    }
  }

  private void endOfLoop(Loop loop, boolean repeat) {
    if (repeat && loop.count != 1) {
      loops.push(new Loop(loop.start, loop.count == FOR_EVER ? FOR_EVER : loop.count - 1));
      position = loop.start;
    }
  }

  private void finish() {
    instruments.silence();
    status = Status.DONE;
  }

  private int nextByte() {
    return position < events.length ? events[position++] & 0xFF : 0;
  }

  /** A variable-length number, of four bytes at most. */
  private int nextNumber() {
    int number = 0;
    int part = 0x80;
    for (int i = 0; i < 4 && part >= 0x80; i++) {
      part = nextByte();
      number = number << 7 | part & 0x7F;
    }
    return number;
  }
}
