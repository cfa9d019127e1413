package mode13.debugger.control;

import mode13.cpu.Reg;
import mode13.debugger.inspect.Debuggee;

/**
 * Tells kinds of instruction by their first bytes. When code is lifted, its address is known but
 * not its mode, and these kinds look the same in every mode.
 */
record Opcodes(Debuggee debuggee) {
  static final int NONE = -1;
  static final int BREAKPOINT_VECTOR = 3;

  private static final int MAX_PREFIXES = 14;
  private static final int INT3 = 0xCC;
  private static final int INT = 0xCD;

  /** The vector of an INT or INT3, or {@link #NONE}. */
  int vector(int linear) {
    return switch (opcode(linear)) {
      case INT3 -> BREAKPOINT_VECTOR;
      case INT -> operand(linear);
      default -> NONE;
    };
  }

  /** The port that an IN, OUT, INS or OUTS would use now, or {@link #NONE}. */
  int port(int linear) {
    return switch (opcode(linear) & ~3) {
      case 0xE4 -> operand(linear);
      case 0xEC, 0x6C -> debuggee.cpu().get(Reg.DX);
      default -> NONE;
    };
  }

  /** Whether an IN or OUT moves more than a byte, and so uses the next port too. */
  boolean isWide(int linear) {
    return (opcode(linear) & 1) != 0;
  }

  boolean isReturn(int linear) {
    return switch (opcode(linear)) {
      case 0xC2, 0xC3, 0xCA, 0xCB, 0xCF -> true;
      default -> false;
    };
  }

  /** A CALL of any kind, or an INT. */
  boolean isCall(int linear) {
    return switch (opcode(linear)) {
      case 0xE8, 0x9A, INT3, INT -> true;
      case 0xFF -> (operand(linear) & 0x30) == 0x10;
      default -> false;
    };
  }

  boolean isRepeated(int linear) {
    int opcode = opcode(linear);
    boolean isString =
        (opcode & ~3) == 0x6C || opcode >= 0xA4 && opcode <= 0xAF && (opcode & ~1) != 0xA8;
    for (int at = linear; isString && at < opcodeAddress(linear); at++) {
      if ((peek(at) & ~1) == 0xF2) {
        return true;
      }
    }
    return false;
  }

  private int opcode(int linear) {
    return peek(opcodeAddress(linear));
  }

  private int operand(int linear) {
    return peek(opcodeAddress(linear) + 1);
  }

  private int opcodeAddress(int linear) {
    int at = linear;
    while (at - linear < MAX_PREFIXES && isPrefix(peek(at))) {
      at++;
    }
    return at;
  }

  private static boolean isPrefix(int code) {
    return switch (code) {
      case 0x26, 0x2E, 0x36, 0x3E, 0x64, 0x65, 0x66, 0x67, 0xF0, 0xF2, 0xF3 -> true;
      default -> false;
    };
  }

  private int peek(int linear) {
    return debuggee.cpu().memory().peek8(linear);
  }
}
