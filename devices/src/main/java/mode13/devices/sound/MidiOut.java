package mode13.devices.sound;

import java.util.HexFormat;
import java.util.function.Supplier;

/** The General MIDI module that the MPU-401, the DSP and MIDPAK all play on. */
public final class MidiOut {
  public static final int CHANNELS = 16;

  public static final int NOTE_OFF = 0x80;
  public static final int NOTE_ON = 0x90;
  public static final int CONTROL = 0xB0;
  public static final int PROGRAM = 0xC0;
  static final int PITCH_BEND = 0xE0;
  public static final int SYSTEM_EXCLUSIVE = 0xF0;

  public static final int SUSTAIN = 64;
  public static final int RESET_CONTROLLERS = 121;

  private static final int ALL_NOTES_OFF = 123;
  private static final int CHANNEL_PRESSURE = 0xD0;
  private static final int REAL_TIME = 0xF8;
  private static final int EXCLUSIVE_CAPACITY = 16;
  private static final String GENERAL_MIDI_ON = "7e7f0901";
  private static final String GS_RESET = "4110421240007f0041";

  private final transient MidiVoice voice;
  private final MidiChannel[] channels = new MidiChannel[CHANNELS];

  /** The message that is coming in. Its status byte stays, as the running status. */
  private final byte[] incoming = new byte[EXCLUSIVE_CAPACITY];

  private int incomingLength;

  MidiOut(Mixer mixer) {
    for (int number = 0; number < CHANNELS; number++) {
      channels[number] = new MidiChannel();
    }
    voice = new MidiVoice(mixer, channels);
  }

  /** How many data bytes follow a channel message's status. */
  public static int dataLength(int status) {
    int kind = status & 0xF0;
    return kind == PROGRAM || kind == CHANNEL_PRESSURE ? 1 : 2;
  }

  /** Plays a channel message. Only seven bits of each data byte count. */
  public void send(int status, int first, int second) {
    voice.send(message(status, first & 0x7F, second & 0x7F));
    channels[status & 0xF].apply(status & 0xF0, first & 0x7F, second & 0x7F);
    if ((status & 0xF0) == NOTE_ON) {
      voice.startIfNeeded();
    }
  }

  /** Lets go of every note and pedal. */
  void releaseAll() {
    for (int number = 0; number < CHANNELS; number++) {
      send(CONTROL | number, SUSTAIN, 0);
      send(CONTROL | number, ALL_NOTES_OFF, 0);
    }
  }

  void setSynthesizer(Supplier<MidiSynthesizer> source) {
    voice.setSource(source);
  }

  /** Takes a byte from the cable. */
  void write(int value) {
    int status = incomingLength == 0 ? 0 : incoming[0] & 0xFF;
    if (value >= REAL_TIME) {
      return;
    }
    if (value >= NOTE_OFF) {
      if (status == SYSTEM_EXCLUSIVE) {
        exclusive(HexFormat.of().formatHex(incoming, 1, incomingLength));
      }
      incoming[0] = (byte) value;
      incomingLength = value <= SYSTEM_EXCLUSIVE ? 1 : 0;
    } else if (status != 0 && incomingLength < incoming.length) {
      incoming[incomingLength++] = (byte) value;
      if (status != SYSTEM_EXCLUSIVE && incomingLength > dataLength(status)) {
        send(status, incoming[1], incoming[2]);
        incomingLength = 1;
      }
    }
  }

  static byte[] message(int status, int first, int second) {
    return dataLength(status) == 1
        ? new byte[] {(byte) status, (byte) first}
        : new byte[] {(byte) status, (byte) first, (byte) second};
  }

  /** "General MIDI on", to all devices. */
  static byte[] resetMessage() {
    return HexFormat.of().parseHex("f0" + GENERAL_MIDI_ON + "f7");
  }

  /** Only the resets count. The rest are for particular synthesizers. */
  private void exclusive(String data) {
    if (data.equals(GENERAL_MIDI_ON) || data.equals(GS_RESET)) {
      voice.send(resetMessage());
      for (MidiChannel channel : channels) {
        channel.reset();
      }
    }
  }
}
