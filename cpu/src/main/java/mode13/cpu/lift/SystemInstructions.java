package mode13.cpu.lift;

/** Descriptor tables, control registers and identification. */
final class SystemInstructions {
  private SystemInstructions() {}

  /**
   * Returns false if the instruction is not of this family. MOV comes here only for CRn, DRn and
   * TRn.
   */
  static boolean lift(Operands x) {
    return false;
  }
}
