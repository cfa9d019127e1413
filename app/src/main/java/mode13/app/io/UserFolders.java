package mode13.app.io;

import java.nio.file.Path;

/** Where the system keeps a user's things. */
public final class UserFolders {
  private UserFolders() {}

  public static Path home() {
    String home = System.getenv("HOME");
    return Path.of(home == null || home.isEmpty() ? System.getProperty("user.home") : home);
  }

  /** The folder for saved games and whatever else must outlive a run. */
  public static Path data() {
    for (String variable : new String[] {"XDG_DATA_HOME", "LOCALAPPDATA"}) {
      String folder = System.getenv(variable);
      if (folder != null && !folder.isEmpty()) {
        return Path.of(folder, "mode13");
      }
    }
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    return home().resolve(mac ? "Library/Application Support/mode13" : ".local/share/mode13");
  }
}
