package mode13.games.sound;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the notation that {@link Tune} describes. */
final class TuneParser {
  private static final Pattern ITEM =
      Pattern.compile("([\\w#+]+)(?::(\\d+))?(?:\\^(-?\\d+))?(?:\\*(\\d+))?");
  private static final Pattern PITCH = Pattern.compile("([a-g])([#b]?)(\\d)");
  private static final String SCALE = "c d ef g a b";
  private static final double HELD_SHARE = 0.92;

  private final Map<String, List<String>> riffs = new HashMap<>();
  private final Map<String, Part> parts = new LinkedHashMap<>();
  private double tempo = 120;
  private int stepsPerBar = 8;

  /** A voice, and how far it has been written. */
  private static final class Part {
    final Tune.Voice voice;
    int step;

    Part(Tune.Voice voice) {
      this.voice = voice;
    }
  }

  void read(String line) {
    List<String> words = List.of(line.replaceFirst(";.*", "").strip().split("\\s+"));
    switch (words.getFirst()) {
      case "" -> {}
      case "tempo" -> tempo = Double.parseDouble(words.get(1));
      case "bar" -> stepsPerBar = Integer.parseInt(words.get(1));
      case "riff" ->
          riffs
              .computeIfAbsent(words.get(1), name -> new ArrayList<>())
              .addAll(words.subList(2, words.size()));
      case "voice" -> {
        Instrument instrument = Instrument.valueOf(words.get(2).toUpperCase(Locale.ROOT));
        parts.put(
            words.get(1),
            new Part(
                new Tune.Voice(instrument, Integer.parseInt(words.get(3)), new ArrayList<>())));
      }
      default -> {
        Part part = parts.get(words.getFirst());
        if (part == null) {
          throw new IllegalArgumentException("no voice is called " + words.getFirst());
        }
        play(part, words.subList(1, words.size()), 0);
      }
    }
  }

  Tune tune() {
    int steps = parts.values().stream().mapToInt(part -> part.step).max().orElse(0);
    return new Tune(parts.values().stream().map(part -> part.voice).toList(), seconds(steps));
  }

  private void play(Part part, List<String> items, int semitones) {
    for (String item : items) {
      Matcher match = ITEM.matcher(item);
      if (match.matches()) {
        for (int i = 0; i < number(match, 4, 1); i++) {
          play(part, match.group(1), number(match, 2, 1), semitones + number(match, 3, 0));
        }
      } else if (!item.equals("|")) {
        throw new IllegalArgumentException("cannot read " + item);
      } else if (part.step % stepsPerBar != 0) {
        throw new IllegalArgumentException(
            "a bar line falls at step "
                + part.step % stepsPerBar
                + " of bar "
                + (part.step / stepsPerBar + 1));
      }
    }
  }

  private void play(Part part, String name, int steps, int semitones) {
    List<String> riff = riffs.get(name);
    if (riff != null) {
      play(part, riff, semitones);
      return;
    }
    if (!name.equals("r")) {
      for (String note : name.split("\\+", -1)) {
        int key =
            part.voice.instrument() == Instrument.DRUMS
                ? Drum.valueOf(note.toUpperCase(Locale.ROOT)).key
                : key(note) + semitones;
        part.voice.notes().add(new Tune.Note(key, seconds(part.step), seconds(steps) * HELD_SHARE));
      }
    }
    part.step += steps;
  }

  private static int key(String note) {
    Matcher match = PITCH.matcher(note);
    if (!match.matches()) {
      throw new IllegalArgumentException(note + " is neither a note nor a riff");
    }
    int accidental =
        switch (match.group(2)) {
          case "#" -> 1;
          case "b" -> -1;
          default -> 0;
        };
    return 12 * (Integer.parseInt(match.group(3)) + 1) + SCALE.indexOf(match.group(1)) + accidental;
  }

  private double seconds(int steps) {
    return steps * 4 * 60 / (tempo * stepsPerBar);
  }

  private static int number(Matcher match, int group, int otherwise) {
    return match.group(group) == null ? otherwise : Integer.parseInt(match.group(group));
  }
}
