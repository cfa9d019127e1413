package mode13.app.script;

import java.util.Arrays;
import java.util.HexFormat;
import mode13.devices.vga.Frame;
import mode13.dos.Outcome;
import mode13.dos.host.Names;

/** Something that a script expects. */
sealed interface Condition {
  /** Asked a hundred times a virtual second, so it must be quick. */
  boolean holds(Evidence evidence);

  /** What was found instead. */
  String actual(Evidence evidence);

  record Text(String text) implements Condition {
    @Override
    public boolean holds(Evidence evidence) {
      return evidence.shows(text);
    }

    @Override
    public String actual(Evidence evidence) {
      return evidence.describeText();
    }
  }

  record NoText(String text) implements Condition {
    @Override
    public boolean holds(Evidence evidence) {
      return !evidence.shows(text);
    }

    @Override
    public String actual(Evidence evidence) {
      return evidence.describeText();
    }
  }

  /** The whole output. It is known only once the program has ended. */
  record Output(String text) implements Condition {
    @Override
    public boolean holds(Evidence evidence) {
      return evidence.machine().hasEnded() && evidence.transcript().is(text);
    }

    @Override
    public String actual(Evidence evidence) {
      String running = evidence.machine().hasEnded() ? "" : "the program is still running, and ";
      return running + "the output is " + Words.quote(evidence.transcript().tail());
    }
  }

  record Screen(String file) implements Condition {
    @Override
    public boolean holds(Evidence evidence) {
      return evidence.picture(file).matches(evidence.frame());
    }

    @Override
    public String actual(Evidence evidence) {
      return evidence.describeScreen(file);
    }
  }

  record Pixel(int x, int y, int colour) implements Condition {
    @Override
    public boolean holds(Evidence evidence) {
      return colourIn(evidence.frame()) == colour;
    }

    @Override
    public String actual(Evidence evidence) {
      Frame frame = evidence.frame();
      return colourIn(frame) < 0
          ? "the screen is only " + frame.width() + "x" + frame.height()
          : "the pixel is " + HexFormat.of().withUpperCase().toHexDigits(colourIn(frame), 6);
    }

    private int colourIn(Frame frame) {
      return x < frame.width() && y < frame.height() ? frame.pixels()[y * frame.width() + x] : -1;
    }
  }

  record FileHas(String name, String text) implements Condition {
    @Override
    public boolean holds(Evidence evidence) {
      byte[] content = evidence.guestFile(name);
      return content != null
          && Transcript.plain(Names.decode(content)).contains(Transcript.plain(text));
    }

    @Override
    public String actual(Evidence evidence) {
      byte[] content = evidence.guestFile(name);
      return content == null
          ? "there is no " + name
          : name + " holds " + Words.quote(Transcript.tail(Names.decode(content)));
    }
  }

  record FileEquals(String name, String reference) implements Condition {
    @Override
    public boolean holds(Evidence evidence) {
      return Arrays.equals(evidence.guestFile(name), evidence.reference(reference));
    }

    @Override
    public String actual(Evidence evidence) {
      byte[] content = evidence.guestFile(name);
      if (content == null) {
        return "there is no " + name;
      }
      byte[] expected = evidence.reference(reference);
      return "%s has %d bytes and %s has %d; they first differ at offset %d"
          .formatted(
              name, content.length, reference, expected.length, Arrays.mismatch(content, expected));
    }
  }

  /** A condition on the sound since the last such condition held. */
  sealed interface Heard extends Condition {
    @Override
    default String actual(Evidence evidence) {
      return evidence.ear().describe();
    }
  }

  record Sound() implements Heard {
    @Override
    public boolean holds(Evidence evidence) {
      return evidence.ear().heardSound();
    }
  }

  record Silence() implements Heard {
    @Override
    public boolean holds(Evidence evidence) {
      return evidence.ear().isSilent(evidence.machine().now());
    }
  }

  record Tone(int hertz) implements Heard {
    @Override
    public boolean holds(Evidence evidence) {
      return evidence.ear().heardTone(hertz);
    }
  }

  record Exit(int code) implements Condition {
    @Override
    public boolean holds(Evidence evidence) {
      return new Outcome.Exited(code).equals(evidence.machine().outcome());
    }

    @Override
    public String actual(Evidence evidence) {
      return switch (evidence.machine().outcome()) {
        case null -> "the program is still running";
        case Outcome.Exited(int actual) -> "the exit code is " + actual;
        case Outcome.Failed _ -> "the program could not go on";
      };
    }
  }
}
