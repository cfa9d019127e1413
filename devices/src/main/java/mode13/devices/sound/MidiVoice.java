package mode13.devices.sound;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Brings a synthesizer into the mix, but only once there is a note for it and a listener. */
final class MidiVoice implements Voice {
  /** A synthesizer uses its whole range, and effects must fit beside it. */
  private static final float GAIN = 0.5f;

  private final Mixer mixer;
  private final MidiChannel[] channels;
  private final short[] samples = new short[2 * Mixer.BLOCK_FRAMES];
  private @Nullable Supplier<MidiSynthesizer> source;
  private @Nullable MidiSynthesizer synthesizer;
  private long nextFrame;

  MidiVoice(Mixer mixer, MidiChannel[] channels) {
    this.mixer = mixer;
    this.channels = channels;
    mixer.addVoice(this);
  }

  void setSource(Supplier<MidiSynthesizer> source) {
    this.source = source;
    synthesizer = null;
  }

  void send(byte[] message) {
    if (mixer.catchUp(this) && synthesizer != null) {
      synthesizer.send(message);
    }
  }

  void startIfNeeded() {
    if (synthesizer == null && source != null && mixer.isListening() && anyNotes()) {
      synthesizer = source.get();
      replay(synthesizer);
    }
  }

  @Override
  public void renderTo(long time) {
    long end = (long) Mixer.frameAt(time);
    while (synthesizer != null && nextFrame < end) {
      int frames = (int) Math.min(end - nextFrame, Mixer.BLOCK_FRAMES);
      synthesizer.render(samples, frames);
      for (int i = 0; i < frames; i++) {
        mixer.add(nextFrame++, samples[2 * i] * GAIN, samples[2 * i + 1] * GAIN);
      }
    }
    nextFrame = Math.max(nextFrame, end);
  }

  @Override
  public void restart(long time) {
    nextFrame = (long) Mixer.frameAt(time);
    if (synthesizer != null) {
      synthesizer.send(MidiOut.resetMessage());
      replay(synthesizer);
    }
    startIfNeeded();
  }

  private boolean anyNotes() {
    for (MidiChannel channel : channels) {
      if (channel.hasNotes()) {
        return true;
      }
    }
    return false;
  }

  private void replay(MidiSynthesizer target) {
    for (int number = 0; number < channels.length; number++) {
      channels[number].replay(number, target::send);
    }
  }
}
