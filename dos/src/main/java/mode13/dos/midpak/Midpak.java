package mode13.dos.midpak;

import mode13.dos.pc.Pc;
import org.jspecify.annotations.Nullable;

/** The MIDPAK and DIGPAK drivers on INT 66h. */
public final class Midpak {
  /** Reads the guest's files. */
  @FunctionalInterface
  public interface Files {
    /** The first {@code limit} bytes of the file at a DOS path, or null if it cannot be read. */
    byte @Nullable [] read(String dosPath, int limit);
  }

  public Midpak(Pc pc, Files files) {}

  /** Stops whatever plays from memory that a program gave back by ending. */
  public void programEnded() {}
}
