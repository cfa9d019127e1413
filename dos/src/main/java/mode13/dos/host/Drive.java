package mode13.dos.host;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a drive letter stands for.
 *
 * @param folder the host folder that is the drive's root
 * @param changes where an overlay keeps what the guest writes; null for the other kinds
 */
public record Drive(Kind kind, Path folder, @Nullable Path changes, boolean showsSubfolders) {
  /** Where the guest's writes go. */
  public enum Kind {
    /** Into the folder itself. */
    DIRECT,
    /** Into a second folder, which keeps them for the next run. */
    OVERLAY,
    /** Into a temporary folder, which is deleted when the run ends. */
    SCRATCH
  }

  public static Drive direct(Path folder) {
    return new Drive(Kind.DIRECT, folder, null, true);
  }

  /** The folder {@code changes} is made when the guest first writes. */
  public static Drive overlay(Path folder, Path changes) {
    return new Drive(Kind.OVERLAY, folder, changes, true);
  }

  /** This drive as it is now, but with the guest's writes dropped at the end. */
  public Drive readOnly() {
    return new Drive(Kind.SCRATCH, folder, changes, showsSubfolders);
  }

  /** For a home or root folder, which a stray program should not be free to walk. */
  public Drive withoutSubfolders() {
    return new Drive(kind, folder, changes, false);
  }
}
