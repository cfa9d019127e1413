package mode13.devices.sound.fm;

/** One oscillator with its envelope. */
final class Operator {
  private static final int CHARACTER = 0x20;
  private static final int LEVEL = 0x40;
  private static final int ATTACK_DECAY = 0x60;
  private static final int SUSTAIN_RELEASE = 0x80;
  private static final int WAVEFORM = 0xE0;

  private static final int TREMOLO = 0x80;
  private static final int VIBRATO = 0x40;
  private static final int SUSTAINS = 0x20;
  private static final int KEY_SCALED_RATE = 0x10;

  private static final int PHASE_FRACTION_BITS = 9;
  private static final int TREMOLO_STEPS = 210;

  /** Twice the frequency's multiple. */
  private static final int[] MULTIPLES = {
    1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 20, 24, 24, 30, 30
  };

  /** The data sheet's attenuation in octave 7, in 3/8 dB, by the top of the frequency number. */
  private static final int[] KEY_SCALE_LEVELS = {
    0, 24, 32, 37, 40, 43, 45, 47, 48, 50, 51, 52, 53, 54, 55, 56
  };

  /** None, 3, 1.5 and 6 dB an octave. */
  private static final int[] KEY_SCALE_SHIFTS = {8, 1, 2, 0};

  private final FmRegisters registers;
  private final int offset;
  private final Envelope envelope = new Envelope();
  private int phase;
  private int phaseStep;
  private int level;
  private int waveform;
  private int output;
  private int previousOutput;

  Operator(FmRegisters registers, int offset) {
    this.registers = registers;
    this.offset = offset;
  }

  boolean isSilent() {
    return envelope.isSilent();
  }

  void setKey(boolean on) {
    if (on != envelope.isKeyOn()) {
      envelope.setKey(on);
      phase = on ? 0 : phase;
    }
  }

  /**
   * Reads the registers for a run of samples from {@code sample}, in which the LFOs stand still.
   */
  void prepare(int channel, long sample) {
    int character = get(CHARACTER);
    int frequency = registers.frequency(channel);
    int block = registers.block(channel);
    int bent = frequency + ((character & VIBRATO) != 0 ? vibrato(frequency, sample) : 0);
    phaseStep = (bent << block >> 1) * MULTIPLES[character & 0xF] >> 1;

    int keyScaleLevel = Math.max(0, KEY_SCALE_LEVELS[frequency >> 6] - 8 * (7 - block)) << 2;
    level = (get(LEVEL) & 0x3F) * 4 + (keyScaleLevel >> KEY_SCALE_SHIFTS[get(LEVEL) >> 6]);
    level += (character & TREMOLO) != 0 ? tremolo(sample) : 0;
    waveform = get(WAVEFORM) & (registers.isOpl3() ? 7 : 3);

    int rateOffset = registers.keyScale(channel) >> ((character & KEY_SCALED_RATE) != 0 ? 0 : 2);
    envelope.configure(
        get(ATTACK_DECAY), get(SUSTAIN_RELEASE), (character & SUSTAINS) != 0, rateOffset);
  }

  /** The next sample, with its phase shifted by another operator's output. */
  int next(int modulation) {
    return sampleAt(nextPhase() + modulation);
  }

  /** The next sample, with its phase shifted by its own last two. */
  int nextWithFeedback(int feedback) {
    int modulation = feedback == 0 ? 0 : output + previousOutput >> 9 - feedback;
    previousOutput = output;
    output = next(modulation);
    return output;
  }

  int nextPhase() {
    int current = phase >>> PHASE_FRACTION_BITS;
    phase += phaseStep;
    return current;
  }

  /** The next sample, at a phase that the caller chooses. */
  int sampleAt(int wavePhase) {
    return Waves.sample(waveform, wavePhase, envelope.next() + level);
  }

  /** A triangle at 6.1 Hz, of 14 or 7 cents. */
  private int vibrato(int frequency, long sample) {
    int step = (int) (sample >> 10) & 7;
    int depth = step % 4 == 0 ? 0 : frequency >> 7 + step % 2 + (registers.isVibratoDeep() ? 0 : 1);
    return step < 4 ? depth : -depth;
  }

  /** A triangle at 3.7 Hz, of 4.8 or 1 dB. */
  private int tremolo(long sample) {
    int step = (int) (sample / FmSynthesizer.RUN % TREMOLO_STEPS);
    return Math.min(step, TREMOLO_STEPS - step) >> (registers.isTremoloDeep() ? 2 : 4);
  }

  private int get(int register) {
    return registers.get(register + offset);
  }
}
