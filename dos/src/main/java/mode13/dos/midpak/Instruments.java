package mode13.dos.midpak;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mode13.devices.sound.MidiOut;

/** The MIDI module as a sequence uses it: notes end by themselves, and volumes are relative. */
final class Instruments {
  static final int FULL_PERCENT = 100;

  private static final int CHANNEL_VOLUME = 7;
  private static final int MAX_VOLUME = 127;
  private static final int MAX_NOTES = 128;

  private record Note(int channel, int key, long endTick) {}

  private final transient MidiOut midi;
  private final List<Note> notes = new ArrayList<>();
  private final int[] volumes = new int[MidiOut.CHANNELS];
  private long ticks;
  private int percent = FULL_PERCENT;
  private int targetPercent = FULL_PERCENT;
  private int fadeStartPercent;
  private int fadeTicks;
  private int fadeTicksLeft;

  Instruments(MidiOut midi) {
    this.midi = midi;
    Arrays.fill(volumes, MAX_VOLUME);
  }

  void tick() {
    ticks++;
    for (int i = notes.size() - 1; i >= 0; i--) {
      if (notes.get(i).endTick <= ticks) {
        end(notes.remove(i));
      }
    }
    if (isFading()) {
      fadeTicksLeft--;
      setPercent(targetPercent + (fadeStartPercent - targetPercent) * fadeTicksLeft / fadeTicks);
    }
  }

  void playNote(int channel, int key, int velocity, int duration) {
    if (notes.size() == MAX_NOTES) {
      end(notes.removeFirst());
    }
    notes.add(new Note(channel, key, ticks + duration));
    midi.send(MidiOut.NOTE_ON | channel, key, velocity);
  }

  void send(int status, int first, int second) {
    if ((status & 0xF0) == MidiOut.CONTROL && first == CHANNEL_VOLUME) {
      volumes[status & 0xF] = second & MAX_VOLUME;
      sendVolume(status & 0xF);
    } else {
      midi.send(status, first, second);
    }
  }

  /** Undoes the bends, pedals and volumes of the last sequence. */
  void reset() {
    for (int channel = 0; channel < MidiOut.CHANNELS; channel++) {
      send(MidiOut.CONTROL | channel, MidiOut.RESET_CONTROLLERS, 0);
      send(MidiOut.CONTROL | channel, CHANNEL_VOLUME, MAX_VOLUME);
    }
  }

  void silence() {
    while (!notes.isEmpty()) {
      end(notes.removeLast());
    }
    for (int channel = 0; channel < MidiOut.CHANNELS; channel++) {
      send(MidiOut.CONTROL | channel, MidiOut.SUSTAIN, 0);
    }
  }

  int percent() {
    return percent;
  }

  void fadeTo(int target, int duration) {
    fadeStartPercent = percent;
    targetPercent = Math.min(target, 0xFF);
    fadeTicks = duration;
    fadeTicksLeft = duration;
    if (duration == 0) {
      setPercent(targetPercent);
    }
  }

  boolean isFading() {
    return fadeTicksLeft > 0;
  }

  private void setPercent(int value) {
    if (value != percent) {
      percent = value;
      for (int channel = 0; channel < MidiOut.CHANNELS; channel++) {
        sendVolume(channel);
      }
    }
  }

  private void sendVolume(int channel) {
    int volume = Math.min(volumes[channel] * percent / FULL_PERCENT, MAX_VOLUME);
    midi.send(MidiOut.CONTROL | channel, CHANNEL_VOLUME, volume);
  }

  private void end(Note note) {
    midi.send(MidiOut.NOTE_OFF | note.channel, note.key, 0);
  }
}
