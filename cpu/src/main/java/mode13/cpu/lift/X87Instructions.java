package mode13.cpu.lift;

/** The x87's instructions, with WAIT and EMMS. */
final class X87Instructions {
  private X87Instructions() {}

  /** Returns false if the instruction is not of this family. */
  static boolean lift(Operands x) {
    return x.instruction.getMnemonic() == com.github.icedland.iced.x86.Mnemonic.WAIT;
  }
}
