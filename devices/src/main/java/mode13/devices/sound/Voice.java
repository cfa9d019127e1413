package mode13.devices.sound;

/** A source of sound. The mixer calls it only while somebody listens. */
interface Voice {
  /** Adds its sound up to {@code time} to the mix, unless it has already. */
  void renderTo(long time);

  /** Forgets what it was rendering, and starts from the device's state at {@code time}. */
  void restart(long time);
}
