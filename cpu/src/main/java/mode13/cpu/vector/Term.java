package mode13.cpu.vector;

import java.util.List;
import mode13.cpu.ir.LaneOp;
import org.jspecify.annotations.Nullable;

/**
 * A 64-bit value in one iteration of a loop, and what is known of its lanes. {@link Terms} makes
 * each only once, so equal terms are the same object.
 */
final class Term {
  enum Kind {
    CONSTANT,
    /** A register as the iteration finds it, or the result of a load. */
    INPUT,
    /** A lane operation on two operands. */
    LANES,
    /** Eight bytes, each picked from its own operand. */
    BYTES
  }

  final Kind kind;
  final LaneOp op;

  /** The constant, the input's number, or in each byte the place that it is picked from. */
  final long value;

  final List<Term> operands;

  /** No word is above the same word of this. */
  long limit = -1;

  /** The bits that can be set. */
  long possible = -1;

  /** Its four words are equal. */
  boolean uniform;

  /** Its words before they are cut to 16 bits, if it is made of sums and products. */
  @Nullable Polynomial polynomial;

  Term(Kind kind, LaneOp op, long value, List<Term> operands) {
    this.kind = kind;
    this.op = op;
    this.value = value;
    this.operands = operands;
  }

  Term a() {
    return operands.get(0);
  }

  Term b() {
    return operands.get(1);
  }

  int number() {
    return (int) value;
  }

  /** Where in its operand a byte is picked from. */
  int place(int index) {
    return byteOf(value, index);
  }

  boolean is(LaneOp operation) {
    return kind == Kind.LANES && op == operation;
  }

  boolean isConstant() {
    return kind == Kind.CONSTANT;
  }

  boolean isZero() {
    return possible == 0;
  }

  /** Whether its polynomial, if it has one, is its value: nothing was cut. */
  boolean isWhole() {
    return polynomial == null || polynomial.isWithin(0, Limits.WORD);
  }

  /** Whether one of its bytes is the same byte of another term. */
  boolean sharesByte(int index, Term other) {
    return this == other
        || byteOf(possible | other.possible, index) == 0
        || kind == Kind.BYTES && operands.get(index) == other && place(index) == index;
  }

  /** The one term whose low bytes are this one's, if this only picks them. */
  @Nullable Term sourceOfLow(int bytes) {
    if (kind != Kind.BYTES) {
      return null;
    }
    for (int i = 0; i < bytes; i++) {
      if (!sharesByte(i, a())) {
        return null;
      }
    }
    return a();
  }

  static int byteOf(long value, int index) {
    return (int) (value >>> 8 * index) & 0xFF;
  }

  /** How many low bits it takes to hold a mask. */
  static int bits(long mask) {
    return Long.SIZE - Long.numberOfLeadingZeros(mask);
  }

  /** All ones in the low bytes. */
  static long mask(int bytes) {
    return -1L >>> Long.SIZE - 8 * bytes;
  }
}
