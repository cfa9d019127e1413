package mode13.cpu.interpreter;

import mode13.cpu.Unchecked;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Relation;

/**
 * The format of a packed operation, which is four ints. Its operands are whole slots, with whatever
 * is in their upper bits, and only {@link #FIELD} shifts or masks one.
 */
final class PackedOp {
  /** The kind, and the slots of d, a and b, a byte each. */
  static final int HEAD = 0;

  /** A constant that is added to b. */
  static final int OFFSET = 1;

  /** The bits of d that are written. */
  static final int MASK = 2;

  /** What its kind says. */
  static final int EXTRA = 3;

  static final int SIZE = 4;

  /** A jump goes on with an EIP and its header. A branch has a second pair, for when it holds. */
  static final int LINKS = 4;

  static final int LINK_SIZE = 2;

  // The kinds. HotSpot's quick compiler tries them in this order, so the commonest come first.

  /** Its extra is the {@link #access}. */
  static final int LOAD = 0;

  /** d = a + b, with no flags. */
  static final int SUM = 1;

  /** d = pa + qb + k(a & b), which is any of ADD, SUB, AND, OR and XOR. See {@link #linear}. */
  static final int LINEAR = 2;

  /** Pushes b. Its mask is that of the stack pointer, and its extra the size. */
  static final int PUSH = 3;

  /** Sets the flags of a - b, of the kind in its extra, and then is a {@link #BRANCH}. */
  static final int COMPARE = 4;

  /** Its mask is the {@link #condition} on a and b. */
  static final int BRANCH = 5;

  static final int JUMP = 6;

  /** Goes to a. Its extra is all ones if the targets are to be noted. */
  static final int INDIRECT = 7;

  /** The rest of the block is left to {@link IrInterpreter}. */
  static final int LAST_UNPACKED = 8;

  /** The same for some instructions before the end. */
  static final int UNPACKED = 9;

  /** Its offset is the mask of the stack pointer. Its extra is the size, and above it the step. */
  static final int POP = 10;

  /** Stores d plus what is in the place of its mask. */
  static final int STORE = 11;

  /** Shifts a right by its extra, masks it with its offset, and shifts it left by the next byte. */
  static final int FIELD = 12;

  static final int CARRY = 13;
  static final int PARAGRAPH = 14;
  static final int SELECTOR = 15;
  static final int LOAD_FOR_UPDATE = 16;
  static final int CHECK_TARGET = 17;
  static final int EXTEND = 18;
  static final int SHL = 19;
  static final int SHR = 20;
  static final int SAR = 21;
  static final int MUL = 22;
  static final int SELECT = 23;

  /** Its extra is the number of the relation. */
  static final int TEST = 24;

  /** Its b is the condition. */
  static final int TEST_FLAGS = 25;

  /** Its extra is the size. */
  static final int PEEK = 26;

  // The parts of a condition, besides the count of bits that are not compared.
  private static final int OR_EQUAL = 1 << 8;
  private static final int ONLY_EQUAL = 1 << 9;
  private static final int UNSIGNED = Integer.MIN_VALUE;

  private PackedOp() {}

  static int head(int kind, int d, int a, int b) {
    return kind | d << 8 | a << 16 | b << 24;
  }

  static int kind(int[] code, long at) {
    return Unchecked.getByte(code, at + HEAD, 0);
  }

  static int d(int[] code, long at) {
    return Unchecked.getByte(code, at + HEAD, 1);
  }

  static int a(int[] code, long at) {
    return Unchecked.getByte(code, at + HEAD, 2);
  }

  static int b(int[] code, long at) {
    return Unchecked.getByte(code, at + HEAD, 3);
  }

  static int offset(int[] code, long at) {
    return Unchecked.get(code, at + OFFSET);
  }

  static int mask(int[] code, long at) {
    return Unchecked.get(code, at + MASK);
  }

  static int extra(int[] code, long at) {
    return Unchecked.get(code, at + EXTRA);
  }

  static boolean endsBlock(int[] code, long at) {
    return kind(code, at) >= COMPARE && kind(code, at) <= LAST_UNPACKED;
  }

  static int access(Op.Access access) {
    return access.size()
        | access.segment().ordinal() << 8
        | Integer.SIZE - access.addressBits() << 16;
  }

  static int size(int[] code, long at) {
    return Unchecked.getByte(code, at + EXTRA, 0);
  }

  static int segment(int[] code, long at) {
    return Unchecked.getByte(code, at + EXTRA, 1);
  }

  static int addressMask(int[] code, long at) {
    return -1 >>> Unchecked.getByte(code, at + EXTRA, 2);
  }

  /** The kind of flags, and the three factors. One kind for all spares the host a wrong guess. */
  static int linear(int flags, int p, int q, int k) {
    return flags | p << 15 | (q & 0xFF) << 16 | k << 24;
  }

  static int combine(int[] code, long at, int a, int b) {
    return (a & Unchecked.getByte(code, at + EXTRA, 1) >> 7)
        + b * Unchecked.getByte(code, at + EXTRA, 2)
        + (a & b) * Unchecked.getByte(code, at + EXTRA, 3);
  }

  static int flags(int linear) {
    return linear & 0x7FFF;
  }

  /** A relation between the low bits of two values. Its negation is left to the order of links. */
  static int condition(Relation relation, int bits) {
    int form =
        switch (relation) {
          case EQUAL, NOT_EQUAL -> ONLY_EQUAL;
          case LESS_OR_EQUAL, GREATER, BELOW_OR_EQUAL, ABOVE -> OR_EQUAL;
          default -> 0;
        };
    return Integer.SIZE - bits | form | (relation.isUnsigned() ? UNSIGNED : 0);
  }

  static boolean holds(int condition, int a, int b) {
    int bias = condition & UNSIGNED;
    long difference = (long) (a << condition ^ bias) - (b << condition ^ bias);
    return (condition & ONLY_EQUAL) != 0 ? difference == 0 : difference < (condition >> 8 & 1);
  }
}
