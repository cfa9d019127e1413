package mode13.dos.host;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a drive letter stands for.
 *
 * @param folder the host folder that is the drive's root
 * @param changes a folder that takes the guest's writes in its place, and keeps them
 * @param dropsWrites the guest's writes go to a scratch layer, which is deleted when the run ends
 */
public record Drive(
    Path folder, @Nullable Path changes, boolean dropsWrites, boolean showsSubfolders) {

  public static Drive direct(Path folder) {
    return new Drive(folder, null, false, true);
  }

  /** The folder {@code changes} is made when the guest first writes. */
  public static Drive overlay(Path folder, Path changes) {
    return new Drive(folder, changes, false, true);
  }

  /** This drive as it is now, but with the guest's writes dropped at the end. */
  public Drive readOnly() {
    return new Drive(folder, changes, true, showsSubfolders);
  }

  /** For a home or root folder, which a stray program should not be free to walk. */
  public Drive withoutSubfolders() {
    return new Drive(folder, changes, dropsWrites, false);
  }
}
