package mode13.app.audio;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import mode13.devices.sound.AudioSink;
import org.jspecify.annotations.Nullable;

/** Streams sound into a WAV file. Java Sound pulls its input, so it runs behind a pipe. */
final class WavWriter implements AudioSink, AutoCloseable {
  /** The format's lengths are 32-bit numbers, which hold a little more than this. */
  private static final int MAX_HOURS = 6;

  private static final long MAX_FRAMES = MAX_HOURS * 3600L * SAMPLE_RATE;

  private final Path file;
  private final OutputStream pipeEnd;
  private final CompletableFuture<@Nullable String> written;
  private @Nullable String failure;
  private long frameCount;
  private boolean ended;

  WavWriter(Path file) throws IOException {
    this.file = file;
    try {
      new FileOutputStream(file.toFile()).close();
    } catch (IOException e) {
      throw new IOException("cannot write " + e.getMessage(), e);
    }
    Pipe pipe = Pipe.open();
    pipeEnd = new BufferedOutputStream(Channels.newOutputStream(pipe.sink()), 1 << 16);
    written =
        CompletableFuture.supplyAsync(
            () -> drain(pipe.source()),
            task -> Thread.ofPlatform().daemon().name("wav").start(task));
  }

  @Override
  public synchronized void write(short[] samples, int frames) {
    frameCount += frames;
    if (frameCount > MAX_FRAMES) {
      failure = "a WAV file holds only the first " + MAX_HOURS + " hours";
    }
    if (isListening()) {
      try {
        pipeEnd.write(Pcm.toBytes(samples, frames));
      } catch (IOException e) {
        failure = e.getMessage();
      }
    }
  }

  @Override
  public synchronized boolean isListening() {
    return !ended && failure == null;
  }

  /** Completes the file. Any thread may call this, more than once. */
  synchronized void finish() {
    if (!ended) {
      ended = true;
      try {
        pipeEnd.close();
      } catch (IOException e) {
        failure = e.getMessage();
      }
      // If the file failed, that is why the pipe broke.
      String cause = written.join();
      failure = cause != null ? cause : failure;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    finish();
    if (failure != null) {
      throw new IOException("cannot write all of " + file + ": " + failure);
    }
  }

  /** Returns why it failed, or null. */
  private @Nullable String drain(Pipe.SourceChannel source) {
    try (var stream =
        new AudioInputStream(
            Channels.newInputStream(source), Pcm.FORMAT, AudioSystem.NOT_SPECIFIED)) {
      AudioSystem.write(stream, AudioFileFormat.Type.WAVE, file.toFile());
      return null;
    } catch (IOException e) {
      return e.getMessage();
    }
  }
}
