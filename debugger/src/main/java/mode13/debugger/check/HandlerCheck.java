package mode13.debugger.check;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import mode13.cpu.Reg;
import mode13.devices.chipset.Chipset;
import mode13.devices.chipset.Pic;
import org.jspecify.annotations.Nullable;

/** Handlers of hardware interrupts that send no EOI, change registers, or re-enter DOS. */
final class HandlerCheck implements Check {
  /** Older ones never returned in a way that can be seen. */
  private static final int MOST_NESTED = 8;

  private static final int DOS = 0x21;
  private static final int USER_TIMER = 0x1C;
  private static final int DOS_IDLE = 0x28;
  private static final int GET_INDOS = 0x34;

  /** These use none of DOS's stacks or data. */
  private static final Set<Integer> REENTRANT = Set.of(0x25, 0x33, 0x35, 0x50, 0x51, 0x62);

  /** The instruction, as a word. */
  private static final int INT_21H = 0x21CD;

  private final Guest guest;
  private final Findings findings;
  private final Chipset chipset;

  /** The innermost last. */
  private final List<Interruption> open = new ArrayList<>();

  /** The program's latest IRET, if a handler that is running has reached it. */
  private @Nullable Site lastIret;

  private boolean dosIsIdle;
  private boolean watchesInDos;

  HandlerCheck(Guest guest, Findings findings) {
    this.guest = guest;
    this.findings = findings;
    chipset = guest.machine.pc().chipset;
  }

  @Override
  public void forget() {
    open.clear();
    dosIsIdle = false;
  }

  @Override
  public void hardwareInterrupt(int vector) {
    if (open.size() == MOST_NESTED) {
      open.removeFirst();
    }
    open.add(new Interruption(guest, vector));
    lastIret = null;
  }

  @Override
  public @Nullable Runnable hookAt(Site site, Instruction instruction) {
    if (!endsHandler(instruction)) {
      return null;
    }
    Return exit = Return.of(site, instruction);
    return () -> {
      lastIret = site;
      returning(exit);
    };
  }

  @Override
  public @Nullable Runnable hookInRom(Site site, Instruction instruction) {
    if (!endsHandler(instruction)) {
      return null;
    }
    Return exit = Return.of(site, instruction);
    return () -> returning(exit);
  }

  private static boolean endsHandler(Instruction instruction) {
    int mnemonic = instruction.getMnemonic();
    return mnemonic == Mnemonic.IRET
        || mnemonic == Mnemonic.IRETD
        || mnemonic == Mnemonic.RETF && instruction.getOpCount() > 0;
  }

  private void returning(Return exit) {
    int top = guest.stackTop();
    for (int i = open.size() - 1; i >= 0; i--) {
      Interruption interruption = open.get(i);
      if (interruption.stackTop == top + 3 * exit.wordSize()
          && interruption.site.offset() == guest.peek(top, exit.wordSize())) {
        close(i);
        return;
      }
    }
    dropResumed(exit.site());
  }

  /** Code that runs again shows that its interruption is over, though the return was not seen. */
  private void dropResumed(Site running) {
    for (int i = open.size() - 1; i >= 0; i--) {
      if (open.get(i).site.linear() == running.linear()) {
        open.remove(i);
      }
    }
  }

  @Override
  public void serviceCalled(String name) {
    switch (name) {
      case "dos.afterIdle" -> dosIsIdle = false;
      // The DPMI host keeps the interrupted EIP on top of the handler's stack.
      case "DPMI hardware interrupt return" -> {
        int eip = guest.peek(guest.stackTop(), 4);
        for (int i = open.size() - 1; i >= 0; i--) {
          if (open.get(i).site.offset() == eip) {
            close(i);
            return;
          }
        }
      }
      default -> {}
    }
  }

  private void close(int index) {
    Interruption interruption = open.get(index);
    open.subList(index, open.size()).clear();
    int vector = interruption.vector;
    Site culprit = lastIret != null ? lastIret : guest.handler(vector);
    if (guest.memory.isRom(culprit.linear())) {
      return;
    }
    if (isInService(vector)) {
      reportNoEoi(vector, culprit);
    }
    List<String> changes = interruption.changes(guest.cpu);
    if (!changes.isEmpty() && findings.isNew("registers", culprit)) {
      findings.report(
          "registers",
          culprit,
          ("the handler of %s changed %s under the code that it interrupted, at %s. Push every"
                  + " register that a handler uses, and pop it before IRET.")
              .formatted(
                  describe(vector), String.join(", ", changes), guest.place(interruption.site)));
    }
  }

  private void reportNoEoi(int vector, Site site) {
    String fix =
        irqOf(vector) < 8
            ? "`mov al, 20h` and `out 20h, al`"
            : "`mov al, 20h`, `out 0A0h, al` and `out 20h, al`";
    findings.report(
        "EOI",
        site,
        ("the handler of %s never sent EOI, so the interrupt controller now holds back this IRQ and"
                + " all of lower priority. Send it with %s before IRET, or chain to the old"
                + " handler.")
            .formatted(describe(vector), fix));
  }

  private int irqOf(int vector) {
    return (vector & ~7) == chipset.masterPic().vectorBase() ? vector & 7 : 8 + (vector & 7);
  }

  private boolean isInService(int vector) {
    int irq = irqOf(vector);
    boolean atMaster = (chipset.masterPic().inService() >> (irq < 8 ? irq : Pic.CASCADE) & 1) != 0;
    return atMaster || irq >= 8 && (chipset.slavePic().inService() >> irq - 8 & 1) != 0;
  }

  private String describe(int vector) {
    boolean byBios =
        vector == 8
            && guest.memory.isRom(guest.handler(vector).linear())
            && !guest.memory.isRom(guest.handler(USER_TIMER).linear());
    return byBios ? "INT 1Ch" : "INT %02Xh (IRQ %d)".formatted(vector, irqOf(vector));
  }

  @Override
  public void calledByRom(int vector) {
    dosIsIdle |= vector == DOS_IDLE;
  }

  @Override
  public void called(int vector, Site site) {
    dropResumed(Site.at(guest.cpu, guest.cpu.eip()));
    if (vector != DOS) {
      return;
    }
    int function = guest.cpu.get(Reg.AH);
    watchesInDos |= function == GET_INDOS;
    if (open.isEmpty() || dosIsIdle || REENTRANT.contains(function)) {
      return;
    }
    Interruption interruption = open.getLast();
    if (guest.machine.dos().isBusy() || cameDuringDos(interruption, site) && !watchesInDos) {
      findings.report(
          "reentry",
          site,
          ("the handler of %s calls INT 21h AH=%02Xh while DOS is busy with another call, and DOS"
                  + " is not re-entrant. Set a flag in the handler, and call DOS from the main"
                  + " loop.")
              .formatted(describe(interruption.vector), function));
    }
  }

  /** DOS's work is one step here, so an interrupt that falls due during it is taken just after. */
  private boolean cameDuringDos(Interruption interruption, Site call) {
    return guest.peek(interruption.site.linear() - 2, 2) == INT_21H
        && (isInService(interruption.vector) || guest.hasSource(call));
  }

  @Override
  public void ending(DosProcess process, Site exit, boolean staysResident) {
    for (Interruption interruption : open) {
      Site handler = guest.handler(interruption.vector);
      if (isInService(interruption.vector) && !guest.memory.isRom(handler.linear())) {
        reportNoEoi(interruption.vector, handler);
      }
    }
    forget();
  }
}
