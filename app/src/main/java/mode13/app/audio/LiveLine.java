package mode13.app.audio;

import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.SourceDataLine;
import mode13.devices.sound.AudioSink;
import org.jspecify.annotations.Nullable;

/**
 * The host's loudspeakers, opened at the first sound. It never makes the machine wait: what comes
 * faster than it can be played is dropped.
 */
final class LiveLine implements AudioSink, AutoCloseable {
  private static final int BYTES_PER_10_MS = SAMPLE_RATE / 100 * Pcm.FRAME_BYTES;
  private static final int BUFFER_BYTES = 16 * BYTES_PER_10_MS;

  /** Silence put before the sound when the line has run dry, so that it does not at once again. */
  private static final int CUSHION_BYTES = 5 * BYTES_PER_10_MS;

  /** Opens and starts a line. */
  @FunctionalInterface
  interface Device {
    SourceDataLine open() throws LineUnavailableException;
  }

  private final Device device;
  private @Nullable SourceDataLine line;
  private boolean unavailable;

  LiveLine(Device device) {
    this.device = device;
  }

  static SourceDataLine openDefault() throws LineUnavailableException {
    SourceDataLine opened = AudioSystem.getSourceDataLine(Pcm.FORMAT);
    opened.open(Pcm.FORMAT, BUFFER_BYTES);
    opened.start();
    return opened;
  }

  boolean isPlaying() {
    return line != null;
  }

  @Override
  public boolean isListening() {
    return !unavailable;
  }

  @Override
  public void write(short[] samples, int frames) {
    if (line == null && !unavailable && isAudible(samples, frames)) {
      try {
        line = device.open();
      } catch (LineUnavailableException | IllegalArgumentException e) {
        // The second is how Java Sound says that there is no device.
        unavailable = true;
      }
    }
    if (line != null) {
      if (line.available() >= line.getBufferSize()) {
        offer(line, new byte[CUSHION_BYTES]);
      }
      offer(line, Pcm.toBytes(samples, frames));
    }
  }

  /** Lets the end of the sound play. */
  @Override
  public void close() {
    if (line != null) {
      line.drain();
      line.close();
    }
  }

  private static void offer(SourceDataLine target, byte[] bytes) {
    if (target.available() >= bytes.length) {
      target.write(bytes, 0, bytes.length);
    }
  }

  private static boolean isAudible(short[] samples, int frames) {
    for (int i = 0; i < 2 * frames; i++) {
      if (samples[i] != 0) {
        return true;
      }
    }
    return false;
  }
}
