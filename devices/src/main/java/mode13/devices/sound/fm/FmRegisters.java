package mode13.devices.sound.fm;

/** The OPL3's two banks of registers. Channels are numbered 0 to 17. */
public final class FmRegisters {
  public static final int SECOND_BANK = 0x100;
  public static final int MODE = 0x105;

  static final int CHANNELS = 18;
  static final int FIRST_DRUM_CHANNEL = 6;

  private static final int PER_BANK = 9;
  private static final int NOTE_SELECT = 0x08;
  private static final int FREQUENCY_LOW = 0xA0;
  private static final int KEY_BLOCK = 0xB0;
  private static final int RHYTHM = 0xBD;
  private static final int CONNECTION = 0xC0;
  private static final int FOUR_OPERATORS = 0x104;

  private final byte[] values = new byte[2 * SECOND_BANK];

  public void set(int register, int value) {
    values[register] = (byte) value;
  }

  public boolean isOpl3() {
    return bit(MODE, 0);
  }

  /** How many channels and drums have their key down. */
  public int keyedChannels() {
    int count = Integer.bitCount(drumKeys());
    for (int channel = 0; channel < CHANNELS; channel++) {
      count += isKeyOn(channel) ? 1 : 0;
    }
    return count;
  }

  int get(int register) {
    return values[register] & 0xFF;
  }

  /** What to add to an operator register's number for a channel's operator 0 or 1. */
  static int operatorOffset(int channel, int operator) {
    int inBank = channel % PER_BANK;
    return channel / PER_BANK * SECOND_BANK + inBank / 3 * 8 + inBank % 3 + 3 * operator;
  }

  boolean isKeyOn(int channel) {
    return bit(KEY_BLOCK + offset(channel), 5);
  }

  int frequency(int channel) {
    return (get(KEY_BLOCK + offset(channel)) & 3) << 8 | get(FREQUENCY_LOW + offset(channel));
  }

  int block(int channel) {
    return get(KEY_BLOCK + offset(channel)) >> 2 & 7;
  }

  /** The half octave, 0 to 15, by which envelopes quicken. */
  int keyScale(int channel) {
    return block(channel) << 1 | frequency(channel) >> (bit(NOTE_SELECT, 6) ? 8 : 9) & 1;
  }

  int feedback(int channel) {
    return get(CONNECTION + offset(channel)) >> 1 & 7;
  }

  boolean isAdditive(int channel) {
    return bit(CONNECTION + offset(channel), 0);
  }

  /** Whether a channel sounds on side 0 (left) or 1 (right). */
  boolean reaches(int channel, int side) {
    return !isOpl3() || bit(CONNECTION + offset(channel), 4 + side);
  }

  /** Whether a channel is half of one with four operators. */
  boolean isPaired(int channel) {
    int inBank = channel % PER_BANK;
    return isOpl3() && inBank < 6 && bit(FOUR_OPERATORS, channel / PER_BANK * 3 + inBank % 3);
  }

  /** The channel whose key and pitch this one uses. */
  int leader(int channel) {
    return isPaired(channel) && channel % PER_BANK >= 3 ? channel - 3 : channel;
  }

  boolean isDrum(int channel) {
    return bit(RHYTHM, 5) && channel >= FIRST_DRUM_CHANNEL && channel < PER_BANK;
  }

  /** From bit 4 down: bass drum, snare, tom-tom, cymbal, hi-hat. */
  int drumKeys() {
    return bit(RHYTHM, 5) ? get(RHYTHM) & 0x1F : 0;
  }

  boolean isTremoloDeep() {
    return bit(RHYTHM, 7);
  }

  boolean isVibratoDeep() {
    return bit(RHYTHM, 6);
  }

  private boolean bit(int register, int number) {
    return (values[register] >> number & 1) != 0;
  }

  private static int offset(int channel) {
    return channel < PER_BANK ? channel : SECOND_BANK + channel - PER_BANK;
  }
}
