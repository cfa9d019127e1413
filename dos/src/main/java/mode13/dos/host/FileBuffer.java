package mode13.dos.host;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/** An open host file, buffered so that a guest's small reads and writes cost no system call. */
final class FileBuffer implements Closeable {
  /** The least that file systems allocate at a time. */
  private static final int BLOCK = 4096;

  private static final int WINDOW = 4 * BLOCK;

  private final FileChannel channel;
  private final boolean writable;
  private ByteBuffer window = ByteBuffer.allocate(0);
  private long windowStart;

  /**
   * Bytes that continue the last real write, up to the end of the block that it allocated. So a
   * full disk always shows in the call that meets it.
   */
  private final ByteBuffer pending;

  private long pendingStart;
  private long knownSize;

  FileBuffer(Path file, boolean writable) throws IOException {
    this.writable = writable;
    pending = ByteBuffer.allocate(writable ? BLOCK : 0).limit(0);
    channel =
        writable
            ? FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)
            : FileChannel.open(file);
    knownSize = channel.size();
  }

  boolean isWritable() {
    return writable;
  }

  /** The size, unless another process has changed it. */
  long knownSize() {
    return knownSize;
  }

  long size() throws IOException {
    flush();
    knownSize = channel.size();
    return knownSize;
  }

  byte[] read(long position, int length) throws IOException {
    flush();
    if (length > BLOCK) {
      ByteBuffer data = fill(ByteBuffer.allocate(length), position);
      return data.limit() == length ? data.array() : Arrays.copyOf(data.array(), data.limit());
    }
    if (position < windowStart || position + length > windowStart + window.limit()) {
      windowStart = position;
      int wanted = Math.clamp(knownSize - position, length, WINDOW);
      window =
          fill(window.capacity() < wanted ? ByteBuffer.allocate(wanted) : window.clear(), position);
    }
    int from = (int) (position - windowStart);
    return Arrays.copyOfRange(window.array(), from, Math.min(from + length, window.limit()));
  }

  /** Returns how many bytes fitted on the disk. */
  int write(long position, byte[] data, int length) throws IOException {
    window.limit(0);
    int written = length;
    if (position == pendingStart + pending.position() && length <= pending.remaining()) {
      pending.put(data, 0, length);
    } else {
      flush();
      written = writeWhatFits(ByteBuffer.wrap(data, 0, length), position);
      pendingStart = position + written;
      pending.clear().limit(written < length ? 0 : (int) (-pendingStart & BLOCK - 1));
    }
    if (written > 0) {
      knownSize = Math.max(knownSize, position + written);
    }
    return written;
  }

  void resize(long size) throws IOException {
    window.limit(0);
    if (size > size()) {
      channel.write(ByteBuffer.allocate(1), size - 1);
    } else {
      channel.truncate(size);
    }
    pending.limit(0);
    knownSize = size;
  }

  void flush() throws IOException {
    int length = pending.position();
    if (length == 0) {
      return;
    }
    if (writeWhatFits(ByteBuffer.wrap(pending.array(), 0, length), pendingStart) < length) {
      throw new IOException("the disk is full");
    }
    pendingStart += length;
    pending.limit(pending.limit() - length).position(0);
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      flush();
    }
  }

  private ByteBuffer fill(ByteBuffer buffer, long position) throws IOException {
    int count = 0;
    while (count >= 0 && buffer.hasRemaining()) {
      count = channel.read(buffer, position + buffer.position());
    }
    return buffer.flip();
  }

  private int writeWhatFits(ByteBuffer data, long position) {
    try {
      while (data.hasRemaining()) {
        channel.write(data, position + data.position());
      }
      return data.position();
    } catch (IOException _) {
      // DOS tells of a full disk by a short count.
      return data.position();
    }
  }
}
