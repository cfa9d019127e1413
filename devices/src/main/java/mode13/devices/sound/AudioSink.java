package mode13.devices.sound;

/** Takes the machine's sound: signed 16-bit stereo, left first, in step with virtual time. */
@FunctionalInterface
public interface AudioSink {
  int SAMPLE_RATE = 44_100;

  /** The array is reused after the call. */
  void write(short[] samples, int frames);

  /** Once this is false the sink is dropped, and no more sound is made. */
  default boolean isListening() {
    return true;
  }
}
