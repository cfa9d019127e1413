package mode13.app.audio;

import com.sun.media.sound.SoftSynthesizer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sound.midi.InvalidMidiDataException;
import javax.sound.midi.MidiMessage;
import javax.sound.midi.MidiSystem;
import javax.sound.midi.MidiUnavailableException;
import javax.sound.midi.Receiver;
import javax.sound.midi.ShortMessage;
import javax.sound.midi.Soundbank;
import javax.sound.midi.SysexMessage;
import javax.sound.sampled.AudioInputStream;
import mode13.devices.sound.AudioSink;
import mode13.devices.sound.MidiSynthesizer;
import org.jspecify.annotations.Nullable;

/** Java Sound's synthesizer, rendered offline so that it keeps virtual time. */
final class JavaSynthesizer implements MidiSynthesizer {
  /** It works this far ahead, so every message is put off by as much to keep the rhythm exact. */
  private static final int LOOK_AHEAD_FRAMES = 300;

  /** The synthesizer looks for settings, and Java would report on stderr where it keeps those. */
  private static final Logger PREFERENCES_LOG = Logger.getLogger("java.util.prefs");

  private final AudioInputStream stream;
  private final Receiver receiver;

  private long framesRendered;

  /** With no bank it uses Java's default. */
  JavaSynthesizer(@Nullable Soundbank bank) {
    PREFERENCES_LOG.setLevel(Level.OFF);
    var synthesizer = new SoftSynthesizer();
    try {
      stream = synthesizer.openStream(Pcm.FORMAT, Map.of("load default soundbank", bank == null));
      receiver = synthesizer.getReceiver();
    } catch (MidiUnavailableException e) {
      throw new IllegalStateException("an offline synthesizer needs no device", e);
    }
    if (bank != null) {
      synthesizer.loadAllInstruments(bank);
    }
  }

  /** Reads the bank now, so that a bad one is refused before the program starts. */
  static Supplier<MidiSynthesizer> withBank(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException("cannot find the sound font " + file);
    }
    Soundbank bank;
    try {
      bank = MidiSystem.getSoundbank(file.toFile());
    } catch (InvalidMidiDataException | IOException | RuntimeException e) {
      // Java Sound's readers meet a damaged file with unchecked exceptions too.
      throw new IOException(file + " is not a readable SoundFont 2 or DLS bank", e);
    }
    if (bank.getInstruments().length == 0) {
      throw new IOException("the sound font " + file + " has no instruments");
    }
    return () -> new JavaSynthesizer(bank);
  }

  @Override
  public void send(byte[] message) {
    long microseconds = (framesRendered + LOOK_AHEAD_FRAMES) * 1_000_000 / AudioSink.SAMPLE_RATE;
    try {
      receiver.send(parse(message), microseconds);
    } catch (InvalidMidiDataException e) {
      throw new IllegalArgumentException(e);
    }
  }

  @Override
  public void render(short[] samples, int frames) {

    try {
      Pcm.samplesOf(stream.readNBytes(frames * Pcm.FRAME_BYTES)).get(samples, 0, 2 * frames);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }

    framesRendered += frames;
  }

  private static MidiMessage parse(byte[] message) throws InvalidMidiDataException {
    int status = message[0] & 0xFF;
    return status == SysexMessage.SYSTEM_EXCLUSIVE
        ? new SysexMessage(message, message.length)
        : new ShortMessage(status, message[1], message.length > 2 ? message[2] : 0);
  }
}
