package mode13.cpu;

/** The bits of EFLAGS. */
public final class Eflags {
  public static final int CF = 1;
  public static final int PF = 1 << 2;
  public static final int AF = 1 << 4;
  public static final int ZF = 1 << 6;
  public static final int SF = 1 << 7;
  public static final int TF = 1 << 8;
  public static final int IF = 1 << 9;
  public static final int DF = 1 << 10;
  public static final int OF = 1 << 11;
  public static final int IOPL = 3 << 12;
  public static final int NT = 1 << 14;
  public static final int RF = 1 << 16;
  public static final int VM = 1 << 17;
  public static final int AC = 1 << 18;
  public static final int ID = 1 << 21;

  /** Bit 1 always reads as 1. */
  public static final int RESERVED = 1 << 1;

  /** The six flags that arithmetic sets. */
  public static final int STATUS = CF | PF | AF | ZF | SF | OF;

  private Eflags() {}
}
