package mode13.devices.vga;

/** Byte registers behind an index port and a data port. */
class RegisterFile {
  private final int[] values;
  private int index;

  RegisterFile(int count) {
    values = new int[count];
  }

  final int index() {
    return index;
  }

  final void select(int index) {
    this.index = index;
  }

  /** A register that does not exist reads as an open bus. */
  final int get(int register) {
    return register < values.length ? values[register] : 0xFF;
  }

  final void set(int register, int value) {
    if (register < values.length) {
      values[register] = value;
    }
  }

  final boolean has(int register, int bits) {
    return (values[register] & bits) != 0;
  }
}
