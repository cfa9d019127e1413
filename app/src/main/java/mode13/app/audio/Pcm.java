package mode13.app.audio;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import javax.sound.sampled.AudioFormat;
import mode13.devices.sound.AudioSink;

/** The mixer's format, as Java Sound knows it. */
final class Pcm {
  static final int FRAME_BYTES = 4;
  static final AudioFormat FORMAT = new AudioFormat(AudioSink.SAMPLE_RATE, 16, 2, true, false);

  private Pcm() {}

  static ShortBuffer samplesOf(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer();
  }

  static byte[] toBytes(short[] samples, int frames) {
    byte[] bytes = new byte[frames * FRAME_BYTES];
    samplesOf(bytes).put(samples, 0, 2 * frames);
    return bytes;
  }
}
