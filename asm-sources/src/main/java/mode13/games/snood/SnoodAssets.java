package mode13.games.snood;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import mode13.games.AssetFolder;
import mode13.games.GameAssets;
import mode13.games.art.Palette;
import mode13.games.art.Picture;
import mode13.games.sound.Effects;
import mode13.games.sound.Sound;
import mode13.games.sound.Wave;

/** Snood's PCX, WAV and XMI files. */
public final class SnoodAssets implements GameAssets {
  static final int GOLD = 0xFCD048;
  static final int LILAC = 0xC8B8F8;

  /** Colours 1 and up of the palette, which mode13h.inc and constants.asm name. */
  private static final int[] NAMED_COLOURS = {0x000000, 0xFCFCFC, GOLD, 0xFC4C3C, 0x483468, LILAC};

  /** The directions of the table in flight.asm. */
  private static final int[] DEGREES = {-60, -45, -32, -20, -10, 0, 10, 20, 32, 45, 60};

  private static final int SOUND_RATE = 11025;

  @Override
  public void write(AssetFolder out) throws IOException {
    Map<String, Picture> pictures = pictures();
    Palette palette = new Palette(pictures.values(), NAMED_COLOURS);
    for (Map.Entry<String, Picture> picture : pictures.entrySet()) {
      out.pcx(picture.getKey() + ".PCX", picture.getValue(), palette);
    }
    writeEffects(out);
    for (String song : List.of("playing", "win", "lose")) {
      out.xmi(song.toUpperCase(Locale.ROOT) + ".XMI", out.tune("music/" + song + ".tune"));
    }
  }

  private static Map<String, Picture> pictures() {
    Map<String, Picture> pictures = new LinkedHashMap<>();
    for (Piece piece : Piece.values()) {
      pictures.put(piece.name(), piece.faces());
    }
    Picture backdrop = Screens.backdrop();
    for (int i = 0; i < DEGREES.length; i++) {
      pictures.put("AIM" + (char) ('A' + i), Screens.shooter(backdrop, Math.toRadians(DEGREES[i])));
    }
    pictures.put("BACKDROP", backdrop);
    pictures.put("TITLE", Screens.title());
    pictures.put("WALL", Screens.wall());
    pictures.put("BACK", Screens.back());
    pictures.put("BRICK", Screens.brick());
    pictures.put("COMMANDS", Screens.commands(backdrop));
    pictures.put(
        "PAUSE",
        Screens.dialog(backdrop, "PAUSED", Piece.BLUE, Piece.Mood.BLINK, "Any key", "to go on"));
    pictures.put(
        "QUIT",
        Screens.dialog(backdrop, "QUIT?", Piece.WHITE, Piece.Mood.SCARED, "Y: quit", "N: play on"));
    pictures.put(
        "NEW",
        Screens.dialog(
            backdrop, "NEW GAME?", Piece.GREEN, Piece.Mood.SCARED, "Y: new game", "N: play on"));
    pictures.put(
        "WIN",
        Screens.dialog(
            backdrop, "CLEARED!", Piece.GREEN, Piece.Mood.PLAIN, "Enter or click", "for more"));
    pictures.put(
        "GAMEOVER",
        Screens.dialog(
            backdrop, "GAME OVER", Piece.RED, Piece.Mood.PLAIN, "Enter or click", "to try again"));
    return pictures;
  }

  private static void writeEffects(AssetFolder out) throws IOException {
    Effects effects = new Effects(SOUND_RATE);
    out.wav("LAUNCH.WAV", Sound.tone(SOUND_RATE, 0.14, Wave.TRIANGLE, 180, 720).fade(1).peak(0.35));
    out.wav("BOUNCE.WAV", effects.knock(600));
    out.wav("STICK.WAV", effects.knock(170));
    out.wav("POP.WAV", effects.chime(0.05, 76, 79, 84).mix(effects.knock(900), 0, 0.6));
    out.wav("FALL.WAV", Sound.tone(SOUND_RATE, 0.7, Wave.SINE, 1400, 260).fade(0.7).peak(0.25));
    out.wav("DROP.WAV", effects.explosion(0.6));
  }
}
