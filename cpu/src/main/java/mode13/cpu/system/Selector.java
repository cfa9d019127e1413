package mode13.cpu.system;

import java.util.HexFormat;
import mode13.cpu.Fault;

/** The fields of a selector. */
public final class Selector {
  public static final int RPL = 3;

  /** The table indicator: set for the LDT. */
  public static final int LOCAL = 4;

  private Selector() {}

  public static int rpl(int selector) {
    return selector & RPL;
  }

  static boolean isNull(int selector) {
    return (selector & ~RPL) == 0;
  }

  public static boolean isLocal(int selector) {
    return (selector & LOCAL) != 0;
  }

  /** The descriptor's offset in its table. */
  public static int offset(int selector) {
    return selector & 0xFFF8;
  }

  /** A fault whose error code names the selector. */
  static Fault fault(int vector, int selector, String problem) {
    return new Fault(vector, selector & ~RPL, "selector " + hex(selector) + " " + problem);
  }

  /** Four digits, or eight if the value needs them. */
  static String hex(int value) {
    return HexFormat.of().withUpperCase().toHexDigits(value, value >>> 16 == 0 ? 4 : 8) + "h";
  }
}
