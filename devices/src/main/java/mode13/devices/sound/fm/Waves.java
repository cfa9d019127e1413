package mode13.devices.sound.fm;

/**
 * The chip's eight waveforms. It never multiplies: it adds attenuations, in 256ths of a halving, to
 * the logarithm of a sine, and looks up the power of two.
 */
final class Waves {
  static final int LENGTH = 1024;

  private static final int HALF = LENGTH / 2;
  private static final int QUARTER = LENGTH / 4;
  private static final int SILENT = 0x1000;

  /** An attenuation times two, plus 1 where the wave is negative. */
  private static final char[] SHAPES = shapes();

  private static final char[] POWERS = powers();

  private Waves() {}

  /** A signed 13-bit sample. The envelope's attenuation is in steps of 3/16 dB. */
  static int sample(int waveform, int phase, int attenuation) {
    int shape = SHAPES[waveform * LENGTH + (phase & LENGTH - 1)];
    int level = (shape >> 1) + (attenuation << 3);
    int magnitude = level >= SILENT ? 0 : POWERS[level & 0xFF] >> (level >> 8);
    return (shape & 1) == 0 ? magnitude : -magnitude;
  }

  private static char[] shapes() {
    char[] shapes = new char[8 * LENGTH];
    for (int i = 0; i < shapes.length; i++) {
      shapes[i] = (char) shape(i / LENGTH, i % LENGTH);
    }
    return shapes;
  }

  private static int shape(int waveform, int phase) {
    int negative = phase / HALF;
    int silence = SILENT << 1;
    return switch (waveform) {
      case 0 -> logSine(phase) << 1 | negative;
      case 1 -> phase < HALF ? shape(0, phase) : silence;
      case 2 -> logSine(phase) << 1;
      case 3 -> phase % HALF < QUARTER ? shape(2, phase) : silence;
      case 4 -> phase < HALF ? shape(0, 2 * phase) : silence;
      case 5 -> phase < HALF ? shape(2, 2 * phase) : silence;
      case 6 -> negative;
      default -> (phase < HALF ? phase : LENGTH - 1 - phase) << 4 | negative;
    };
  }

  private static int logSine(int phase) {
    double sine = StrictMath.sin((phase % HALF + 0.5) * Math.PI / HALF);
    return (int) Math.round(-StrictMath.log(sine) / StrictMath.log(2) * 256);
  }

  private static char[] powers() {
    char[] powers = new char[256];
    for (int i = 0; i < powers.length; i++) {
      powers[i] = (char) (2 * Math.round(1024 * StrictMath.pow(2, (255 - i) / 256.0)));
    }
    return powers;
  }
}
