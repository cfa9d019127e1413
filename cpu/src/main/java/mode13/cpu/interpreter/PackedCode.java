package mode13.cpu.interpreter;

import static java.util.Objects.requireNonNull;
import static mode13.cpu.Unchecked.get;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The packed blocks, end to end in one array of ints, as the host's cache likes them. A block is a
 * header and then {@link PackedOp}s. When the array is full it is emptied, and blocks are packed
 * again as they run.
 */
final class PackedCode {
  // The ints of a header.

  /** How many more times the block may be entered. With none left it is closed. */
  static final int CREDIT = 0;

  static final int INSTRUCTIONS = 1;

  /** The limit of CS under which it was opened. */
  static final int LIMIT = 2;

  static final int EIP = 3;
  static final int LINEAR = 4;
  static final int MODE = 5;

  /** An indirect jump that has noted the block as one of its targets. */
  static final int KNOWN_TO = 6;

  static final int HEADER_SIZE = 2 * PackedOp.SIZE;

  /** A header that is always closed, which links and the table hold at first. */
  static final int NOWHERE = 0;

  /** The place of an operation that only stops the interpreter. */
  static final int IDLE = HEADER_SIZE;

  private static final int FIRST_BLOCK = IDLE + PackedOp.SIZE;
  private static final int FIRST_SIZE = 1 << 14;
  private static final int MAX_SIZE = 1 << 22;
  private static final int TABLE_SIZE = 1 << 14;

  int[] code = new int[FIRST_SIZE];

  /** The headers last opened, by a hash of their address. */
  final int[] table = new int[TABLE_SIZE];

  private int size = FIRST_BLOCK;
  private int owned = FIRST_BLOCK / PackedOp.SIZE;

  // For each header or operation: its block, and where in that its instruction starts.
  private @Nullable IrBlock[] owners = new IrBlock[FIRST_SIZE / PackedOp.SIZE];
  private int[] origins = new int[FIRST_SIZE / PackedOp.SIZE];

  PackedCode() {
    code[IDLE] = PackedOp.head(PackedOp.UNPACKED, 0, 0, 0);
  }

  static int hash(int linear) {
    return (linear ^ linear >> 14) & TABLE_SIZE - 1;
  }

  /** The header of the open block at an address, or {@link #NOWHERE}. */
  int find(int linear, int eip, int modeBits, int limit) {
    int header = table[hash(linear)];
    return isAt(code, header, linear, eip, modeBits) && isOpen(code, header, limit)
        ? header
        : NOWHERE;
  }

  static boolean isAt(int[] code, long header, int linear, int eip, int modeBits) {
    return (get(code, header + LINEAR) ^ linear
            | get(code, header + EIP) ^ eip
            | get(code, header + MODE) ^ modeBits)
        == 0;
  }

  static boolean isOpen(int[] code, long header, int limit) {
    return get(code, header + CREDIT) > 0 && get(code, header + LIMIT) == limit;
  }

  /** Starts a block, which will take at most so many more ints. */
  void begin(IrBlock block, int instructions, int most) {
    makeRoom(HEADER_SIZE + most);
    block.home = this;
    block.header = size;
    add(0, instructions, 0, block.eip);
    add(block.linear, block.modeBits, 0, 0);
  }

  void add(int first, int second, int third, int fourth) {
    code[size++] = first;
    code[size++] = second;
    code[size++] = third;
    code[size++] = fourth;
  }

  /**
   * What has been added since the last call stands for the block's operations from {@code first}
   * on, where {@code unrun} of its instructions are left.
   */
  void endInstruction(IrBlock block, int first, int unrun) {
    for (; owned < size / PackedOp.SIZE; owned++) {
      owners[owned] = block;
      origins[owned] = first << Byte.SIZE | unrun;
    }
  }

  void open(IrBlock block, int credit, int limit) {
    block.close();
    block.counted += credit;
    code[block.header + CREDIT] = credit;
    code[block.header + LIMIT] = limit;
    table[hash(block.linear)] = block.header;
  }

  int credit(int header) {
    return code[header + CREDIT];
  }

  void clearCredit(int header) {
    code[header + CREDIT] = 0;
  }

  IrBlock owner(int at) {
    return requireNonNull(owners[at / PackedOp.SIZE]);
  }

  /** The number of the first IR operation of the instruction at a place. */
  int first(int at) {
    return origins[at / PackedOp.SIZE] >>> Byte.SIZE;
  }

  /** How many instructions the block has from that one on. */
  int unrun(int at) {
    return origins[at / PackedOp.SIZE] & 0xFF;
  }

  /**
   * The place of the instruction after the one at a place, or {@link #NOWHERE} if it is the last.
   */
  int following(int at) {
    int next = at;
    for (; !PackedOp.endsBlock(code, next); next += PackedOp.SIZE) {
      if (first(next) != first(at)) {
        return next;
      }
    }
    return first(next) != first(at) ? next : NOWHERE;
  }

  void release(IrBlock block) {
    for (int i = block.header / PackedOp.SIZE; i < owners.length && block.equals(owners[i]); i++) {
      owners[i] = null;
    }
  }

  private void makeRoom(int ints) {
    if (size + ints > MAX_SIZE) {
      for (IrBlock owner : owners) {
        if (owner != null) {
          owner.unpack();
        }
      }
      Arrays.fill(table, NOWHERE);
      size = FIRST_BLOCK;
      owned = FIRST_BLOCK / PackedOp.SIZE;
    }
    while (size + ints > code.length) {
      code = Arrays.copyOf(code, 2 * code.length);
      owners = Arrays.copyOf(owners, 2 * owners.length);
      origins = Arrays.copyOf(origins, 2 * origins.length);
    }
  }
}
