package mode13.devices.sound;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mode13.devices.Clock;
import org.jspecify.annotations.Nullable;

/**
 * Sums the voices on virtual time. It is all wiring: it has no timer and no state that the guest
 * could see. Blocks have fixed bounds, so the sound does not depend on when it is flushed.
 */
final class Mixer {
  /** The mix lags this far at least, so a voice may leave its work that long to its own timer. */
  static final long LAG = 4 * Clock.MILLISECOND;

  static final int BLOCK_FRAMES = 256;

  /** Voices are asked for this much beyond a block, as their samples do not end with it. */
  private static final long OVERLAP = 1500 * Clock.MICROSECOND;

  private static final int RING_FRAMES = 4 * BLOCK_FRAMES;
  private static final double FRAMES_PER_NANO = (double) AudioSink.SAMPLE_RATE / Clock.SECOND;

  private final Clock clock;
  private final List<Voice> voices = new ArrayList<>();
  private final float[] ring = new float[2 * RING_FRAMES];
  private final short[] block = new short[2 * BLOCK_FRAMES];
  private @Nullable AudioSink sink;
  private long nextFrame;

  Mixer(Clock clock) {
    this.clock = clock;
  }

  static double frameAt(long time) {
    return time * FRAMES_PER_NANO;
  }

  void addVoice(Voice voice) {
    voices.add(voice);
  }

  void attach(AudioSink sink) {
    this.sink = sink;
    restart();
  }

  /** Gives the sink everything up to now, and lets it go. */
  void detach() {
    flush();
    long end = (long) frameAt(clock.now());
    while (sink != null && nextFrame < end) {
      emit(sink, (int) Math.min(BLOCK_FRAMES, end - nextFrame));
    }
    sink = null;
  }

  void restart() {
    if (sink != null) {
      Arrays.fill(ring, 0);
      nextFrame = (long) frameAt(clock.now());
      for (Voice voice : voices) {
        voice.restart(clock.now());
      }
    }
  }

  boolean isListening() {
    return sink != null;
  }

  /** Gives the sink the blocks that are ripe. That leaves room in the ring to render up to now. */
  void flush() {
    while (sink != null && timeOf(nextFrame + BLOCK_FRAMES) + OVERLAP + LAG <= clock.now()) {
      emit(sink, BLOCK_FRAMES);
    }
  }

  /** Renders a voice up to now, as it is about to change. Returns whether anybody listens. */
  boolean catchUp(Voice voice) {
    flush();
    if (sink != null) {
      voice.renderTo(clock.now());
    }
    return sink != null;
  }

  /** Renders every voice up to now, as their volumes are about to change. */
  void catchUpAll() {
    for (Voice voice : voices) {
      catchUp(voice);
    }
  }

  void add(long frame, float left, float right) {
    int at = 2 * (int) (frame & RING_FRAMES - 1);
    ring[at] += left;
    ring[at + 1] += right;
  }

  private void emit(AudioSink target, int frames) {
    long time = Math.min(timeOf(nextFrame + frames) + OVERLAP, clock.now());
    for (int i = 0; i < voices.size(); i++) {
      voices.get(i).renderTo(time);
    }
    for (int i = 0; i < 2 * frames; i++) {
      int at = (int) (2 * nextFrame + i) & ring.length - 1;
      block[i] = (short) Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, (int) ring[at]));
      ring[at] = 0;
    }
    nextFrame += frames;
    target.write(block, frames);
    if (!target.isListening()) {
      sink = null;
    }
  }

  private static long timeOf(long frame) {
    return (long) (frame / FRAMES_PER_NANO);
  }
}
