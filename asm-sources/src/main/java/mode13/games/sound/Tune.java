package mode13.games.sound;

import java.util.List;

/**
 * A piece of music, written as text:
 *
 * <pre>
 * tempo 132                  ; quarter notes a minute
 * bar 8                      ; steps in a bar, which has four beats
 * voice lead square 90       ; a name, an {@link Instrument}, and a volume up to 127
 * riff walk c2 c2 g2 c2 eb2:2 g2:2 |
 * lead c5:3 eb5 g5:2 r:2 | c4+eb4+g4:8 |
 * low walk*2 walk^5 walk^-2
 * beat kick+hat hat snare hat*5 |
 * </pre>
 *
 * <p>A line that starts with a voice's name adds to that voice. A note lasts one step, or as many
 * as follow its colon; {@code r} is a rest, {@code +} joins a chord, and {@code c4} is middle C.
 * {@code *} repeats a note or a riff, and {@code ^} moves it by semitones. A bar line is optional,
 * but must fall at the end of a bar. The drums are kick, snare, hat, tom and crash.
 */
public record Tune(List<Voice> voices, double seconds) {
  /** The notes of one instrument. */
  public record Voice(Instrument instrument, int volume, List<Note> notes) {}

  /** A MIDI key, held for some seconds from a start in seconds. */
  public record Note(int key, double start, double seconds) {}

  /** Reads a tune. A mistake is reported with the given name and its line number. */
  public static Tune parse(String name, String text) {
    TuneParser parser = new TuneParser();
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      try {
        parser.read(lines.get(i));
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw new IllegalArgumentException(name + ":" + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    return parser.tune();
  }
}
