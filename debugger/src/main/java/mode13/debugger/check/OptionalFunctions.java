package mode13.debugger.check;

/**
 * Functions that only some BIOSes, versions of DOS or resident programs have. Programs call them to
 * find out whether they are there, so their absence is no mistake.
 */
final class OptionalFunctions {
  private OptionalFunctions() {}

  static boolean includes(int vector, int ax) {
    int ah = ax >> 8;
    return switch (vector) {
      // EGA and VGA subfunctions, VESA, the EGA register interface, and multitaskers' screens.
      case 0x10 -> ah == 0x12 || ah == 0x4F || ah == 0xFA || ah == 0xFE || ah == 0xFF;
      // DESQview, A20, power management, and the extenders and system services from BFh up.
      case 0x15 -> ah == 0x10 || ah == 0x24 || ah == 0x53 || ah >= 0xBF && ah <= 0xE8;
      // Subfunctions of IOCTL, version, sharing, networks and code pages, and long names.
      case 0x21 -> ah == 0x33 || ah == 0x44 || ah >= 0x5D && ah <= 0x66 || ah >= 0x70 && ah <= 0x73;
      // The additions of DPMI 1.0, and vendors' own.
      case 0x31 -> ah >= 0x04 && ah <= 0x0E;
      // VCPI.
      case 0x67 -> ah == 0xDE;
      default -> false;
    };
  }
}
