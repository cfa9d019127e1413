package mode13.dos.dpmi;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import mode13.cpu.Cpu;
import mode13.cpu.Eflags;
import mode13.cpu.Reg;
import mode13.cpu.Seg;

/** The host's part of INT 2Fh in protected mode. */
final class Multiplex {
  static final int VECTOR = 0x2F;

  private static final String WINDOWS_VENDOR = "MS-DOS\0";
  private static final int EXTENSION_VERSION = 0x0100;

  private final Supervisor host;
  private final Cpu cpu;
  private final int extensionTrap;

  Multiplex(Supervisor host, Traps traps) {
    this.host = host;
    cpu = host.cpu;
    extensionTrap = traps.one("MS-DOS extensions", this::extension);
  }

  /** Returns false for a function that is real mode's to answer. */
  boolean call() {
    switch (cpu.get(Reg.AX)) {
      case 0x1686 -> cpu.set(Reg.AX, 0);
      case 0x168A -> getVendorEntry();
      default -> {
        return false;
      }
    }
    return true;
  }

  private void getVendorEntry() {
    int address = cpu.segment(Seg.DS).base() + host.offset(Reg.ESI);
    byte[] name = host.memory.readBytes(address, WINDOWS_VENDOR.length());
    if (Arrays.equals(name, WINDOWS_VENDOR.getBytes(StandardCharsets.US_ASCII))) {
      cpu.set(Reg.AL, 0);
      cpu.loadSegment(Seg.ES, HostTables.ROM_SELECTOR);
      host.setOffset(Reg.EDI, extensionTrap & 0xFFFF);
    }
  }

  private void extension() {
    cpu.system().farReturn(host.client().wordSize(), 0);
    cpu.setFlag(Eflags.CF, false);
    switch (cpu.get(Reg.AX)) {
      case 0x0000 -> cpu.set(Reg.AX, EXTENSION_VERSION);
      case 0x0100 -> cpu.set(Reg.AX, HostTables.LDT_ALIAS);
      default -> cpu.setFlag(Eflags.CF, true);
    }
  }
}
