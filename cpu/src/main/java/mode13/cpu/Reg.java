package mode13.cpu;

/** A general register, or the part of one that an instruction can name. */
public enum Reg {
  EAX(0, 0, 32),
  ECX(1, 0, 32),
  EDX(2, 0, 32),
  EBX(3, 0, 32),
  ESP(4, 0, 32),
  EBP(5, 0, 32),
  ESI(6, 0, 32),
  EDI(7, 0, 32),
  AX(0, 0, 16),
  CX(1, 0, 16),
  DX(2, 0, 16),
  BX(3, 0, 16),
  SP(4, 0, 16),
  BP(5, 0, 16),
  SI(6, 0, 16),
  DI(7, 0, 16),
  AL(0, 0, 8),
  CL(1, 0, 8),
  DL(2, 0, 8),
  BL(3, 0, 8),
  AH(0, 8, 8),
  CH(1, 8, 8),
  DH(2, 8, 8),
  BH(3, 8, 8);

  /** The register's number in instruction encodings. */
  public final int number;

  public final int shift;
  public final int bits;
  final int mask;

  Reg(int number, int shift, int bits) {
    this.number = number;
    this.shift = shift;
    this.bits = bits;
    this.mask = -1 >>> (32 - bits);
  }
}
