package mode13.cpu.system;

import java.util.List;

/** An exception that was raised, with the CS:EIP that its handler was given. */
public record FaultRecord(int vector, int errorCode, String reason, int cs, int eip) {
  private static final List<String> NAMES =
      List.of(
          "divide error",
          "debug exception",
          "non-maskable interrupt",
          "breakpoint",
          "overflow",
          "bound range exceeded",
          "invalid opcode",
          "coprocessor not available",
          "double fault",
          "coprocessor segment overrun",
          "invalid TSS",
          "segment not present",
          "stack fault",
          "general protection fault",
          "page fault",
          "reserved exception",
          "floating-point error");

  /** The manual's name for an exception. */
  public static String name(int vector) {
    return vector < NAMES.size() ? NAMES.get(vector) : "exception " + vector;
  }

  /** The name, the address and the reason, as a phrase. */
  public String describe() {
    return String.format("%s at %04X:%04X: %s", name(vector), cs, eip, reason);
  }
}
