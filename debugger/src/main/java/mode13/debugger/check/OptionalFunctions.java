package mode13.debugger.check;

/**
 * Functions that only some BIOSes, versions of DOS or resident programs have. Programs call them to
 * find out whether they are there, so their absence is no mistake.
 */
final class OptionalFunctions {
  private OptionalFunctions() {}

  /** Libraries and tools ask for far more than a program whose source is being checked does. */
  static boolean includes(int vector, int ax, boolean hasSource) {
    return isStandard(vector, ax >> 8) || !hasSource && isVendors(vector, ax);
  }

  private static boolean isStandard(int vector, int ah) {
    return switch (vector) {
      case 0x10 -> ah == 0x12 || ah == 0x4F; // EGA, VGA and VESA subfunctions.
      case 0x15 -> ah == 0x24 || ah == 0x53; // A20 and power management.
      case 0x21 -> ah == 0x44 || ah == 0x71; // IOCTL and long names.
      case 0x31 -> ah >= 0x04 && ah <= 0x0E; // DPMI 1.0.
      case 0x67 -> ah == 0xDE; // VCPI.
      default -> false;
    };
  }

  private static boolean isVendors(int vector, int ax) {
    int ah = ax >> 8;
    return switch (vector) {
      // Super VGA cards, Hercules drivers, the EGA register interface and multitaskers' screens.
      case 0x10 -> ah == 0x5F || ah == 0x60 || ah == 0x6F || ah == 0x70 || ah >= 0xEF && ah < 0xFF;
      // DESQview, the Convertible's wait, and the extenders and system services from BFh up.
      case 0x15 -> ah == 0x10 || ah == 0x41 || ah >= 0xBF && ah <= 0xE8;
      // Microsoft's resident keyboard helpers.
      case 0x16 -> ah == 0x55;
      // Versions, sharing, networks, code pages, Windows 95, NetWare and DOS/4G.
      case 0x21 ->
          ah == 0x33
              || ah >= 0x5D && ah <= 0x66
              || ah >= 0x70 && ah <= 0x73
              || ah == 0xDC
              || ah == 0xE3
              || ax >= 0xFF80 && ax <= 0xFF8F;
      // Wheels, version strings, Super VGA pointers and the CyberMan.
      case 0x33 -> ax == 0x11 || ax == 0x4D || ax == 0x6D || ah == 0x45 || ax == 0x53C1;
      default -> false;
    };
  }
}
