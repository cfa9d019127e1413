package mode13.devices.sound.fm;

import java.util.Arrays;

/** Makes the OPL3's sound from its registers, a channel at a time, skipping the silent ones. */
public final class FmSynthesizer {
  /** The 14.318 MHz clock divided by 288. */
  public static final double SAMPLE_RATE = 315e6 / 22 / 288;

  /** The samples between two steps of the tremolo. */
  static final int RUN = 64;

  private static final int BASS_DRUM = FmRegisters.FIRST_DRUM_CHANNEL;
  private static final int HAT_AND_SNARE = BASS_DRUM + 1;
  private static final int TOM_AND_CYMBAL = BASS_DRUM + 2;

  /** Which of the drum keys presses each operator of those three channels. */
  private static final int[] DRUM_KEYS = {0x10, 0x10, 0x01, 0x08, 0x04, 0x02};

  private final FmRegisters registers;
  private final Operator[] operators = new Operator[2 * FmRegisters.CHANNELS];
  private final int[][] sides = new int[2][RUN];
  private final int[] mono = new int[RUN];
  private final int[] secondMono = new int[RUN];
  private long start;
  private int count;
  private int noise = 1;

  public FmSynthesizer(FmRegisters registers) {
    this.registers = registers;
    for (int i = 0; i < operators.length; i++) {
      operators[i] = new Operator(registers, FmRegisters.operatorOffset(i / 2, i % 2));
    }
  }

  /** Call after each write, since a key may go up and down again between two samples. */
  public void updateKeys() {
    for (int i = 0; i < operators.length; i++) {
      int channel = i / 2;
      boolean struck =
          registers.isDrum(channel) && (registers.drumKeys() & DRUM_KEYS[i - 2 * BASS_DRUM]) != 0;
      operators[i].setKey(struck || registers.isKeyOn(registers.leader(channel)));
    }
  }

  public boolean isSilent() {
    for (int channel = 0; channel < FmRegisters.CHANNELS; channel++) {
      if (!isSilent(channel)) {
        return false;
      }
    }
    return true;
  }

  /** Renders some of the samples from number {@code from} up to {@code to}. Returns how many. */
  public int render(long from, long to) {
    start = from;
    count = (int) Math.min(to - from, RUN - from % RUN);
    Arrays.fill(sides[0], 0);
    Arrays.fill(sides[1], 0);
    for (int channel = 0; channel < FmRegisters.CHANNELS; channel++) {
      if (registers.isPaired(channel)) {
        if (registers.leader(channel) == channel && prepare(channel, channel + 3)) {
          renderFourOperators(channel);
        }
      } else if (channel == BASS_DRUM || !registers.isDrum(channel)) {
        if (prepare(channel, channel)) {
          renderTwoOperators(channel);
        }
      } else if (channel == HAT_AND_SNARE && prepare(channel, TOM_AND_CYMBAL)) {
        renderDrums();
      }
    }
    return count;
  }

  public int left(int index) {
    return sides[0][index];
  }

  public int right(int index) {
    return sides[1][index];
  }

  private boolean isSilent(int channel) {
    return operators[2 * channel].isSilent() && operators[2 * channel + 1].isSilent();
  }

  /** Readies channels that sound together, or returns false if they are silent. */
  private boolean prepare(int first, int second) {
    if (isSilent(first) && isSilent(second)) {
      return false;
    }
    for (int i = 0; i < 2; i++) {
      operators[2 * first + i].prepare(first, start);
      if (second != first) {
        operators[2 * second + i].prepare(registers.leader(second), start);
      }
    }
    return true;
  }

  private void renderTwoOperators(int channel) {
    Operator modulator = operators[2 * channel];
    Operator carrier = operators[2 * channel + 1];
    int feedback = registers.feedback(channel);
    boolean additive = registers.isAdditive(channel);
    boolean drum = registers.isDrum(channel);
    for (int i = 0; i < count; i++) {
      int first = modulator.nextWithFeedback(feedback);
      int second = carrier.next(additive ? 0 : first);
      mono[i] = drum ? 2 * second : additive ? first + second : second;
    }
    mix(channel, mono);
  }

  /** The two connection bits choose 1-2-3-4, 1-2 + 3-4, 1 + 2-3-4 or 1 + 2-3 + 4. */
  private void renderFourOperators(int channel) {
    int feedback = registers.feedback(channel);
    boolean firstBit = registers.isAdditive(channel);
    boolean secondBit = registers.isAdditive(channel + 3);
    boolean hearSecond = !firstBit && secondBit;
    boolean hearThird = firstBit && secondBit;
    for (int i = 0; i < count; i++) {
      int first = operators[2 * channel].nextWithFeedback(feedback);
      int second = operators[2 * channel + 1].next(firstBit ? 0 : first);
      int third = operators[2 * channel + 6].next(hearSecond ? 0 : second);
      int fourth = operators[2 * channel + 7].next(hearThird ? 0 : third);
      mono[i] =
          (firstBit ? first : 0) + (hearSecond ? second : 0) + (hearThird ? third : 0) + fourth;
    }
    mix(channel + 3, mono);
  }

  /** The hi-hat, snare and cymbal take their phases from noise and bits of two oscillators. */
  private void renderDrums() {
    Operator hat = operators[2 * HAT_AND_SNARE];
    Operator snare = operators[2 * HAT_AND_SNARE + 1];
    Operator tom = operators[2 * TOM_AND_CYMBAL];
    Operator cymbal = operators[2 * TOM_AND_CYMBAL + 1];
    for (int i = 0; i < count; i++) {
      noise = noise >> 1 | ((noise ^ noise >> 14) & 1) << 22;
      int h = hat.nextPhase();
      int c = cymbal.nextPhase();
      int ring = (h >> 2 ^ h >> 7 | h >> 3 ^ c >> 5 | c >> 3 ^ c >> 5) & 1;
      int tone = h >> 8 & 1;
      int hatSample = hat.sampleAt(ring << 9 | (((ring ^ noise) & 1) != 0 ? 0xD0 : 0x34));
      mono[i] = 2 * (hatSample + snare.sampleAt(tone << 9 | ((tone ^ noise) & 1) << 8));
      secondMono[i] = 2 * (tom.next(0) + cymbal.sampleAt(ring << 9 | 0x80));
    }
    mix(HAT_AND_SNARE, mono);
    mix(TOM_AND_CYMBAL, secondMono);
  }

  private void mix(int channel, int[] samples) {
    for (int side = 0; side < 2; side++) {
      if (registers.reaches(channel, side)) {
        int[] sum = sides[side];
        for (int i = 0; i < count; i++) {
          sum[i] += samples[i];
        }
      }
    }
  }
}
