package mode13.devices.sound;

/** Turns MIDI into sound. It is output only: nothing it does reaches the guest. */
public interface MidiSynthesizer {
  /** Plays a channel message, or "General MIDI on", from the next frame rendered. */
  void send(byte[] message);

  /** Fills the array with the next frames, in the format of an {@link AudioSink}. */
  void render(short[] samples, int frames);
}
