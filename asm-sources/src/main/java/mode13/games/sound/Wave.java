package mode13.games.sound;

/** The shapes of an oscillator's cycle. */
public enum Wave {
  SINE,
  TRIANGLE,
  SAW,
  SQUARE;

  /** The level, from -1 to 1, after a number of cycles. */
  double at(double cycles) {
    double phase = cycles - Math.floor(cycles);
    return switch (this) {
      // Two parabolas are close enough to a sine for the ear, and much quicker.
      case SINE -> (8 - 16 * Math.abs(phase - 0.5)) * (0.5 - phase);
      case TRIANGLE -> 1 - 4 * Math.abs(phase - 0.5);
      case SAW -> 1 - 2 * phase;
      case SQUARE -> phase < 0.5 ? 1 : -1;
    };
  }
}
