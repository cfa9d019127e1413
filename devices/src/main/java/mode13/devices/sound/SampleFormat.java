package mode13.devices.sound;

/** What one unit of a DSP transfer holds. A block's length counts these units. */
enum SampleFormat {
  UNSIGNED_8("unsigned 8-bit", 1),
  SIGNED_8("signed 8-bit", 1),
  UNSIGNED_16("unsigned 16-bit", 1),
  SIGNED_16("signed 16-bit", 1),
  ADPCM_4("4-bit ADPCM", 2),
  ADPCM_3("2.6-bit ADPCM", 3),
  ADPCM_2("2-bit ADPCM", 4),

  /** Takes its time, but no DMA. */
  SILENCE("silence", 1);

  final String description;
  final int samplesPerUnit;

  SampleFormat(String description, int samplesPerUnit) {
    this.description = description;
    this.samplesPerUnit = samplesPerUnit;
  }

  boolean isSixteenBit() {
    return this == UNSIGNED_16 || this == SIGNED_16;
  }

  /** The unit that stands for a level of 0. */
  int zero() {
    return this == UNSIGNED_8 ? 0x80 : this == UNSIGNED_16 ? 0x8000 : 0;
  }

  /** The signed 16-bit level of a PCM unit. */
  int level(int unit) {
    return (short) ((unit ^ zero()) << (isSixteenBit() ? 0 : 8));
  }
}
