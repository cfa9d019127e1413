package mode13.games;

import java.io.IOException;

/** Makes one game's pictures, sounds and music. Its {@code game.properties} names the class. */
public interface GameAssets {
  /** Writes every file that the game loads, the same on every run. */
  void write(AssetFolder out) throws IOException;
}
