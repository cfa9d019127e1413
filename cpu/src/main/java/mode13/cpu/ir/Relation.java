package mode13.cpu.ir;

import mode13.cpu.Flags;
import org.jspecify.annotations.Nullable;

/** A comparison of two 32-bit values. */
public enum Relation implements Op.Detail {
  EQUAL(0),
  NOT_EQUAL(1),
  LESS(2),
  GREATER_OR_EQUAL(3),
  LESS_OR_EQUAL(4),
  GREATER(5),
  BELOW(6),
  ABOVE_OR_EQUAL(7),
  BELOW_OR_EQUAL(8),
  ABOVE(9);

  /** How {@link #test} knows it. Bit 0 negates. */
  public final int number;

  Relation(int number) {
    this.number = number;
  }

  /** What a condition of {@link Flags} says of a and b after a - b, if it is a relation. */
  public static @Nullable Relation afterSubtraction(int condition) {
    Relation relation =
        switch (condition & ~1) {
          case Flags.BELOW -> BELOW;
          case Flags.EQUAL -> EQUAL;
          case Flags.BELOW_OR_EQUAL -> BELOW_OR_EQUAL;
          case Flags.LESS -> LESS;
          case Flags.LESS_OR_EQUAL -> LESS_OR_EQUAL;
          default -> null;
        };
    return relation == null || (condition & 1) == 0 ? relation : relation.opposite();
  }

  public Relation opposite() {
    return switch (this) {
      case EQUAL -> NOT_EQUAL;
      case NOT_EQUAL -> EQUAL;
      case LESS -> GREATER_OR_EQUAL;
      case GREATER_OR_EQUAL -> LESS;
      case LESS_OR_EQUAL -> GREATER;
      case GREATER -> LESS_OR_EQUAL;
      case BELOW -> ABOVE_OR_EQUAL;
      case ABOVE_OR_EQUAL -> BELOW;
      case BELOW_OR_EQUAL -> ABOVE;
      case ABOVE -> BELOW_OR_EQUAL;
    };
  }

  public boolean isUnsigned() {
    return this == BELOW || this == ABOVE_OR_EQUAL || this == BELOW_OR_EQUAL || this == ABOVE;
  }

  /** 1 if the relation with this number holds, else 0. No branch in it depends on the data. */
  public static int test(int number, int a, int b) {
    int pair = number >> 1;
    long difference =
        pair >= 3 ? Integer.toUnsignedLong(a) - Integer.toUnsignedLong(b) : (long) a - b;
    long negativeIfTrue = pair == 0 ? Integer.toUnsignedLong(a ^ b) - 1 : difference - (~pair & 1);
    return (int) (negativeIfTrue >>> 63) ^ number & 1;
  }
}
