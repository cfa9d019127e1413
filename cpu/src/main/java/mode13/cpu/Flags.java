package mode13.cpu;

/**
 * The status flags in lazy form. An operation records its kind, its result and its second operand,
 * and a flag is worked out only when something reads it.
 *
 * <p>A kind is an operation, a width, and marks that CF or OF has since been set on its own.
 */
public final class Flags {
  /** The result is an image of EFLAGS. */
  public static final int IMAGE = 1;

  public static final int LOGIC = 2;
  public static final int ADD = 3;
  public static final int SUB = 4;

  /** The operand holds the carry out of each bit. */
  public static final int CARRIES = 5;

  /** The operand is the value before the last one-bit shift. */
  public static final int SHIFT_RIGHT = 6;

  public static final int OPERATION = 7;

  /** CF is in its own slot. */
  public static final int CARRY_SET = 8;

  /** OF is in its own slot. */
  public static final int OVERFLOW_SET = 16;

  // The conditions, numbered as in Jcc. An odd number is the opposite of the one before it.
  public static final int OVERFLOW = 0;
  public static final int BELOW = 2;
  public static final int EQUAL = 4;
  public static final int BELOW_OR_EQUAL = 6;
  public static final int SIGN = 8;
  public static final int PARITY = 10;
  public static final int LESS = 12;
  public static final int LESS_OR_EQUAL = 14;

  /** A bit for each value of a nibble, set if it has an even number of ones. */
  private static final int EVEN_NIBBLES = 0x9669;

  private Flags() {}

  public static int kind(int operation, int bits) {
    return operation | bits << 8;
  }

  public static int not(int condition) {
    return condition ^ 1;
  }

  public static int bits(int kind) {
    return kind >> 8;
  }

  /** 1 if the condition holds, else 0. */
  public static int test(
      int condition, int kind, int result, int operand, int carry, int overflow) {
    int holds =
        switch (condition & ~1) {
          case OVERFLOW -> overflow(kind, result, operand, overflow);
          case BELOW -> carry(kind, result, operand, carry);
          case EQUAL -> zero(kind, result);
          case BELOW_OR_EQUAL -> carry(kind, result, operand, carry) | zero(kind, result);
          case SIGN -> sign(kind, result);
          case PARITY -> parity(kind, result);
          case LESS -> sign(kind, result) ^ overflow(kind, result, operand, overflow);
          default ->
              sign(kind, result) ^ overflow(kind, result, operand, overflow) | zero(kind, result);
        };
    return holds ^ condition & 1;
  }

  /** {@link #test} of the flags in a processor's slots. */
  public static int test(int condition, int[] slots) {
    return test(
        condition,
        slots[Slot.FLAG_KIND],
        slots[Slot.FLAG_RESULT],
        slots[Slot.FLAG_OPERAND],
        slots[Slot.FLAG_CARRY],
        slots[Slot.FLAG_OVERFLOW]);
  }

  public static int status(int[] slots) {
    return status(
        slots[Slot.FLAG_KIND],
        slots[Slot.FLAG_RESULT],
        slots[Slot.FLAG_OPERAND],
        slots[Slot.FLAG_CARRY],
        slots[Slot.FLAG_OVERFLOW]);
  }

  /** The six status flags, in their places in EFLAGS. */
  public static int status(int kind, int result, int operand, int carry, int overflow) {
    int adjust = isImage(kind) ? result : carries(kind, result, operand) << 1;
    return carry(kind, result, operand, carry)
        | parity(kind, result) * Eflags.PF
        | adjust & Eflags.AF
        | zero(kind, result) * Eflags.ZF
        | sign(kind, result) * Eflags.SF
        | overflow(kind, result, operand, overflow) * Eflags.OF;
  }

  public static int carry(int kind, int result, int operand, int carry) {
    if ((kind & CARRY_SET) != 0) {
      return carry;
    }
    if (isImage(kind)) {
      return result & 1;
    }
    return (kind & OPERATION) == SHIFT_RIGHT
        ? operand & 1
        : top(kind, carries(kind, result, operand));
  }

  private static int overflow(int kind, int result, int operand, int overflow) {
    if ((kind & OVERFLOW_SET) != 0) {
      return overflow;
    }
    if (isImage(kind)) {
      return result >> 11 & 1;
    }
    if ((kind & OPERATION) == SHIFT_RIGHT) {
      return top(kind, operand ^ result);
    }
    int carries = carries(kind, result, operand);
    return top(kind, carries ^ carries << 1);
  }

  public static int zero(int kind, int result) {
    // Here and in parity, the JDK's bit counts would be calls in quick code.
    int bits = result << -bits(kind);
    return isImage(kind) ? result >> 6 & 1 : (bits - 1 & ~bits) >>> 31;
  }

  private static int sign(int kind, int result) {
    return isImage(kind) ? result >> 7 & 1 : top(kind, result);
  }

  private static int parity(int kind, int result) {
    return (isImage(kind) ? result >> 2 : EVEN_NIBBLES >> ((result ^ result >> 4) & 0xF)) & 1;
  }

  /** The carry or borrow out of each bit. The first operand follows from the other two. */
  private static int carries(int kind, int result, int operand) {
    return switch (kind & OPERATION) {
      case ADD -> result - operand & operand | (result - operand | operand) & ~result;
      case SUB -> ~(result + operand) & operand | (~(result + operand) | operand) & result;
      case CARRIES -> operand;
      default -> 0;
    };
  }

  private static int top(int kind, int value) {
    return value >>> bits(kind) - 1 & 1;
  }

  private static boolean isImage(int kind) {
    return (kind & OPERATION) == IMAGE;
  }
}
