package mode13.devices.vga;

/** The card's I/O addresses. The CRTC and the status move to 3Bxh in monochrome modes. */
public final class VgaPort {
  public static final int MONOCHROME_CRTC = 0x3B4;
  public static final int ATTRIBUTE = 0x3C0;
  public static final int ATTRIBUTE_READ = 0x3C1;
  public static final int MISCELLANEOUS = 0x3C2;
  static final int ENABLE = 0x3C3;
  public static final int SEQUENCER = 0x3C4;
  static final int PEL_MASK = 0x3C6;
  static final int DAC_READ_INDEX = 0x3C7;
  static final int DAC_WRITE_INDEX = 0x3C8;
  static final int DAC_DATA = 0x3C9;
  static final int FEATURE_READ = 0x3CA;
  public static final int MISCELLANEOUS_READ = 0x3CC;
  public static final int GRAPHICS = 0x3CE;
  public static final int CRTC = 0x3D4;
  public static final int STATUS = 0x3DA;

  private VgaPort() {}
}
