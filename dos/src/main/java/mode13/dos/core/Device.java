package mode13.dos.core;

import mode13.dos.host.Names;
import org.jspecify.annotations.Nullable;

/** The character devices, in the order of their chain. Only CON and CLOCK$ give any data. */
public enum Device {
  NUL(0x04),
  EMMXXXX0(0),
  CON(0x13),
  AUX(0),
  PRN(0),
  CLOCK(0x08),
  COM1(0),
  LPT1(0),
  LPT2(0),
  LPT3(0),
  COM2(0),
  COM3(0),
  COM4(0);

  private static final int CHARACTER_DEVICE = 0x8000;

  /** The bits that mark the null device, the console and the clock. */
  private final int role;

  Device(int role) {
    this.role = role;
  }

  /** The device that a file name means: its extension does not count. */
  public static @Nullable Device named(String name) {
    String base = Names.base(name);
    for (Device device : values()) {
      if (device.fileName().equalsIgnoreCase(base)) {
        return device;
      }
    }
    return null;
  }

  public String fileName() {
    return this == CLOCK ? "CLOCK$" : name();
  }

  public int driverAttributes() {
    return CHARACTER_DEVICE | role;
  }
}
