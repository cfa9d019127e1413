package mode13.devices.sound.fm;

/** An operator's envelope: an attenuation from 0 to 511, in steps of 3/16 dB. */
final class Envelope {
  private static final int OFF = 511;
  private static final int FRACTION_BITS = 15;

  /** The fastest speed. An attack at it takes no time. */
  private static final int TOP_SPEED = 4 << FRACTION_BITS;

  private enum Stage {
    ATTACK,
    DECAY,
    SUSTAIN,
    RELEASE
  }

  private Stage stage = Stage.RELEASE;
  private int attenuation = OFF;
  private int fraction;
  private int speed;
  private int attackSpeed;
  private int decaySpeed;
  private int sustainSpeed;
  private int releaseSpeed;
  private int sustainLevel;

  boolean isKeyOn() {
    return stage != Stage.RELEASE;
  }

  boolean isSilent() {
    return attenuation == OFF && stage != Stage.ATTACK;
  }

  void setKey(boolean on) {
    stage = on ? Stage.ATTACK : Stage.RELEASE;
  }

  /** Takes the registers at 60h and 80h. One that does not sustain releases with the key down. */
  void configure(int attackDecay, int sustainRelease, boolean sustains, int rateOffset) {
    attackSpeed = speed(attackDecay >> 4, rateOffset);
    decaySpeed = speed(attackDecay & 0xF, rateOffset);
    releaseSpeed = speed(sustainRelease & 0xF, rateOffset);
    sustainSpeed = sustains ? 0 : releaseSpeed;
    sustainLevel = (sustainRelease >= 0xF0 ? 31 : sustainRelease >> 4) << 4;
    advance(0);
  }

  /** Moves on by one sample. */
  int next() {
    fraction += speed;
    if (fraction >= 1 << FRACTION_BITS) {
      advance(fraction >> FRACTION_BITS);
      fraction &= (1 << FRACTION_BITS) - 1;
    }
    return attenuation;
  }

  private void advance(int steps) {
    if (stage == Stage.ATTACK) {
      // Each step closes an eighth of the distance.
      attenuation = attackSpeed == TOP_SPEED ? 0 : attenuation + (~attenuation * steps >> 3);
      if (attenuation <= 0) {
        attenuation = 0;
        stage = Stage.DECAY;
      }
    } else {
      attenuation = Math.min(attenuation + steps, OFF);
    }
    if (stage == Stage.DECAY && attenuation >= sustainLevel) {
      stage = Stage.SUSTAIN;
    }
    speed =
        switch (stage) {
          case ATTACK -> attackSpeed;
          case DECAY -> decaySpeed;
          case SUSTAIN -> sustainSpeed;
          case RELEASE -> releaseSpeed;
        };
  }

  /** Steps a sample, as a fraction. It doubles with each rate, in four even parts. */
  private static int speed(int rate, int offset) {
    int quarters = 4 * rate + offset;
    return rate == 0 ? 0 : Math.min(4 + quarters % 4 << quarters / 4, TOP_SPEED);
  }
}
