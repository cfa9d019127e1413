package mode13.dos.dpmi;

import mode13.cpu.Cpu;
import mode13.cpu.Reg;
import mode13.cpu.Seg;
import mode13.cpu.system.ControlRegisters;

/** The ring 0 instructions that Windows carries out for a client, so programs feel free to use. */
final class PrivilegedInstructions {
  private static final int HLT = 0xF4;
  private static final int CLTS = 0x060F;
  private static final int WBINVD = 0x090F;
  private static final int MOV_FROM_CR = 0x200F;
  private static final int MOV_TO_CR = 0x220F;
  private static final int FPU_BITS =
      ControlRegisters.MP | ControlRegisters.EM | ControlRegisters.TS | ControlRegisters.NE;

  private final Cpu cpu;

  PrivilegedInstructions(Cpu cpu) {
    this.cpu = cpu;
  }

  /** Carries out the instruction at CS:EIP, if it is one of them. */
  boolean emulate() {
    if (Integer.compareUnsigned(cpu.eip(), cpu.segment(Seg.CS).limit()) > 0) {
      return false;
    }
    int length = run(cpu.memory().read32(cpu.segment(Seg.CS).base() + cpu.eip()));
    cpu.setEip(cpu.eip() + length);
    return length > 0;
  }

  /** Returns the instruction's length, or 0. */
  private int run(int code) {
    if ((code & 0xFF) == HLT) {
      cpu.halt();
      return 1;
    }
    return switch (code & 0xFFFF) {
      case CLTS -> {
        cpu.system().control().setCr0(ControlRegisters.TS, false);
        yield 2;
      }
      case WBINVD -> 2;
      case MOV_FROM_CR -> moveCr0(code >> 16, false);
      case MOV_TO_CR -> moveCr0(code >> 16, true);
      default -> 0;
    };
  }

  /** Of CR0, a client may change only what concerns the x87. */
  private int moveCr0(int modrm, boolean write) {
    if ((modrm >> 3 & 7) != 0) {
      return 0;
    }
    Reg reg = Reg.values()[modrm & 7];
    if (write) {
      cpu.system().control().setCr0(FPU_BITS, false);
      cpu.system().control().setCr0(cpu.get(reg) & FPU_BITS, true);
    } else {
      cpu.set(reg, cpu.system().cr0());
    }
    return 3;
  }
}
