package mode13.app.audio;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import mode13.app.io.HostFiles;
import mode13.app.io.UserError;
import mode13.devices.sound.AudioSink;
import org.jspecify.annotations.Nullable;

/**
 * Streams sound into a WAV file, whose header is brought up to date after each block, so that it
 * plays however the process ends. Java Sound's writer fills in the lengths only at the end.
 */
final class WavWriter implements AudioSink, AutoCloseable {
  /** The format's lengths are 32-bit numbers, which hold a little more than this. */
  private static final int MAX_HOURS = 6;

  private static final long MAX_FRAMES = MAX_HOURS * 3600L * SAMPLE_RATE;
  private static final int BLOCK_BYTES = 1 << 16;
  private static final int HEADER_BYTES = 44;

  /** What players take as "up to the end", for a pipe, whose header can't be changed. */
  private static final long UNKNOWN_LENGTH = 0xFFFF_FFFFL - HEADER_BYTES + 1;

  private final Path file;
  private final FileChannel channel;
  private final boolean seekable;
  private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
  private @Nullable String failure;
  private long frameCount;
  private long dataBytes;
  private boolean buffers = true;

  WavWriter(Path file) throws IOException {
    this.file = file;
    try {
      boolean holdsLog = HostFiles.isDescriptor(file) && Files.size(file) > 0;
      channel = FileChannel.open(file, WRITE, CREATE, holdsLog ? APPEND : TRUNCATE_EXISTING);
      seekable = !holdsLog && Files.isRegularFile(file);
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + UserError.reason(e), e);
    }
    block.put(header(seekable ? 0 : UNKNOWN_LENGTH));
    dataBytes = -HEADER_BYTES;
    flush();
  }

  @Override
  public synchronized void write(short[] samples, int frames) {
    frameCount += frames;
    if (frameCount > MAX_FRAMES) {
      failure = "a WAV file holds only the first " + MAX_HOURS + " hours";
    }
    byte[] bytes = Pcm.toBytes(samples, frames);
    for (int at = 0; at < bytes.length && isListening(); ) {
      int count = Math.min(bytes.length - at, block.remaining());
      block.put(bytes, at, count);
      at += count;
      if (!block.hasRemaining() || !buffers) {
        flush();
      }
    }
  }

  @Override
  public synchronized boolean isListening() {
    return channel.isOpen() && failure == null;
  }

  /** For when the process is ending: the run may be stuck, or may yet finish its slice. */
  synchronized void stopBuffering() {
    buffers = false;
    if (isListening()) {
      flush();
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (channel.isOpen()) {
      try (channel) {
        flush();
      } catch (IOException e) {
        failure = UserError.reason(e);
      }
    }
    if (failure != null) {
      throw new IOException("cannot write all of " + file + ": " + failure);
    }
  }

  /** The data go first, so that the header never promises more than is there. */
  private void flush() {
    try {
      for (block.flip(); block.hasRemaining(); ) {
        dataBytes += channel.write(block);
      }
      if (seekable) {
        channel.write(header(dataBytes), 0);
      }
    } catch (IOException e) {
      failure = UserError.reason(e);
    }
    block.clear();
  }

  private static ByteBuffer header(long dataBytes) {
    return ByteBuffer.allocate(HEADER_BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put("RIFF".getBytes(US_ASCII))
        .putInt((int) (dataBytes + HEADER_BYTES - 8))
        .put("WAVEfmt ".getBytes(US_ASCII))
        .putInt(16) // The length of this chunk
        .putShort((short) 1) // PCM
        .putShort((short) Pcm.FORMAT.getChannels())
        .putInt(SAMPLE_RATE)
        .putInt(SAMPLE_RATE * Pcm.FRAME_BYTES)
        .putShort((short) Pcm.FRAME_BYTES)
        .putShort((short) Pcm.FORMAT.getSampleSizeInBits())
        .put("data".getBytes(US_ASCII))
        .putInt((int) dataBytes)
        .flip();
  }
}
