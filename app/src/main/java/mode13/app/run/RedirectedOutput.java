package mode13.app.run;

import java.io.ByteArrayOutputStream;
import java.util.function.BiConsumer;
import mode13.dos.Machine;

/**
 * Standard output when it is a file or a pipe. DOS would put no BIOS text there, but many a program
 * prints in no other way. So BIOS text is output, unless the program writes data to the handle: a
 * DOS extender's banner must not get into a compressor's result. The first of it is held back until
 * that is known.
 */
final class RedirectedOutput {
  /** A screenful is more than any banner. */
  private static final int MOST_HELD = 2000;

  /** Takes bytes, and whether they are for standard error. */
  private final BiConsumer<byte[], Boolean> streams;

  private final ByteArrayOutputStream held = new ByteArrayOutputStream();
  private boolean holding = true;
  private boolean carriesData;

  RedirectedOutput(BiConsumer<byte[], Boolean> streams) {
    this.streams = streams;
  }

  void write(byte[] data, Machine.Writer writer) {
    boolean byBios = writer == Machine.Writer.BIOS;
    if (byBios && holding && held.size() < MOST_HELD) {
      held.writeBytes(data);
      return;
    }
    carriesData |= writer == Machine.Writer.HANDLE;
    release();
    streams.accept(data, byBios && carriesData);
  }

  /** For when the program waits or has ended, and its user must see what it said. */
  void release() {
    if (holding) {
      holding = false;
      streams.accept(held.toByteArray(), carriesData);
    }
  }
}
