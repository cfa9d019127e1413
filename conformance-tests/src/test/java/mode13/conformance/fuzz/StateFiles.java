package mode13.conformance.fuzz;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.InflaterInputStream;
import mode13.app.io.Scratch;
import mode13.debugger.state.ProgramId;
import mode13.debugger.state.StateFile;
import mode13.dos.Machine;
import mode13.dos.MachineConfig;
import mode13.dos.host.Drive;

/** Gives a reader hostile files. It may refuse them, but only with an IOException. */
final class StateFiles {
  static final ProgramId PROGRAM = ProgramId.of("A.COM", new byte[0]);

  interface Use {
    void apply(Machine machine, Path file) throws IOException;
  }

  private StateFiles() {}

  /**
   * The data is tried as a file; as the content of a file whose checksum is right; and as patches
   * to a good file's content, each an int with an offset above a byte.
   */
  static void fuzz(StateFile kind, byte[] data, Use writer, Use reader) {
    try (var scratch = new Scratch();
        var machine =
            new Machine(MachineConfig.DEFAULT.withMemoryMb(2), Drive.direct(scratch.newFolder()))) {
      Path file = scratch.newFolder().resolve("file");
      writer.apply(machine, file);
      reader.apply(machine, file);
      byte[] patched = content(Files.readAllBytes(file));
      for (ByteBuffer patches = ByteBuffer.wrap(data); patches.remaining() >= Integer.BYTES; ) {
        int patch = patches.getInt();
        patched[Math.floorMod(patch >> 8, patched.length)] = (byte) patch;
      }
      attempt(reader, machine, Files.write(file, data));
      for (byte[] content : new byte[][] {data, patched}) {
        kind.write(file, out -> out.write(content));
        attempt(reader, machine, file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void attempt(Use reader, Machine machine, Path file) {
    try {
      reader.apply(machine, file);
    } catch (IOException _) {
      // A refusal is the right answer to nearly all of them.
    }
  }

  /** It follows the first line and the version. */
  private static byte[] content(byte[] file) throws IOException {
    var in = new ByteArrayInputStream(file);
    int last;
    do {
      last = in.read();
    } while (last != '\n');
    in.skipNBytes(Integer.BYTES);
    try (var inflated = new InflaterInputStream(in)) {
      return inflated.readAllBytes();
    }
  }
}
