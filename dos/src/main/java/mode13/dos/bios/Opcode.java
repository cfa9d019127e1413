package mode13.dos.bios;

/** The few instructions of which the BIOS's ROM code is made. */
final class Opcode {
  static final int PUSH_DS = 0x1E;
  static final int POP_DS = 0x1F;
  static final int PUSH_AX = 0x50;
  static final int PUSH_DX = 0x52;
  static final int POP_AX = 0x58;
  static final int POP_DX = 0x5A;
  static final int MOV_AL = 0xB0;
  static final int INT = 0xCD;
  static final int OUT_AL = 0xE6;
  static final int JMP_FAR = 0xEA;
  static final int CLI = 0xFA;
  static final int STI = 0xFB;

  private Opcode() {}
}
