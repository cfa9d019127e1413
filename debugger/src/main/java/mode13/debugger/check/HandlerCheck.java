package mode13.debugger.check;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import mode13.cpu.Reg;
import mode13.debugger.inspect.CodeAddress;
import mode13.debugger.inspect.Debuggee;
import mode13.devices.chipset.Chipset;
import mode13.devices.chipset.Pic;
import org.jspecify.annotations.Nullable;

/** Handlers of hardware interrupts that send no EOI, change registers, or re-enter DOS. */
final class HandlerCheck implements InterruptCheck {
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

  private final Debuggee debuggee;
  private final Findings findings;
  private final HookBudget budget;
  private final Chipset chipset;

  /** The innermost last. */
  private final List<InterruptedState> open = new ArrayList<>();

  /** The program's latest IRET, if a handler that is running has reached it. */
  private @Nullable CodeAddress lastIret;

  private boolean dosIsIdle;
  private boolean watchesInDos;

  HandlerCheck(Debuggee debuggee, Findings findings, HookBudget budget) {
    this.budget = budget;
    this.debuggee = debuggee;
    this.findings = findings;
    chipset = debuggee.machine().pc().chipset;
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
    open.add(new InterruptedState(debuggee, vector));
    lastIret = null;
  }

  @Override
  public @Nullable Runnable lastingHookAt(CodeAddress site, Instruction instruction) {
    int mnemonic = instruction.getMnemonic();
    boolean system = debuggee.isSystem(site.linear());
    if (mnemonic != Mnemonic.IRET
        && mnemonic != Mnemonic.IRETD
        && !(system && releasesFarFrame(instruction))) {
      return null;
    }
    Return exit = Return.of(site, instruction);
    return () -> {
      lastIret = system ? lastIret : site;
      var _ = returning(exit);
    };
  }

  /** Each Pascal routine ends so too. Only one that ends handlers is watched for good. */
  @Override
  public @Nullable Runnable hookAt(CodeAddress site, Instruction instruction) {
    if (!releasesFarFrame(instruction)) {
      return null;
    }
    Return exit = Return.of(site, instruction);
    return () -> {
      lastIret = site;
      if (returning(exit)) {
        budget.refund();
      }
    };
  }

  private static boolean releasesFarFrame(Instruction instruction) {
    return instruction.getMnemonic() == Mnemonic.RETF && instruction.getOpCount() > 0;
  }

  /** Says whether it ends a handler. */
  private boolean returning(Return exit) {
    int top = debuggee.stackTop();
    for (int i = open.size() - 1; i >= 0; i--) {
      InterruptedState interruption = open.get(i);
      // A stack that starts at offset 0 wraps round its segment.
      if ((char) (interruption.stackTop - top) == 3 * exit.wordSize()
          && interruption.site.offset() == debuggee.peekInt(top, exit.wordSize())) {
        close(i);
        return true;
      }
    }
    dropResumed(exit.site());
    return false;
  }

  /** Code that runs again shows that its interruption is over, though the return was not seen. */
  private void dropResumed(CodeAddress running) {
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
        int eip = debuggee.peekInt(debuggee.stackTop(), 4);
        for (int i = open.size() - 1; i >= 0; i--) {
          if (open.get(i).site.offset() == eip) {
            close(i);
            return;
          }
        }
      }
      // A service on the interrupted code's own stack shows that the host has returned to it
      // unseen.
      default -> open.removeIf(interruption -> interruption.stackTop == debuggee.stackTop());
    }
  }

  private void close(int index) {
    InterruptedState interruption = open.get(index);
    open.subList(index, open.size()).clear();
    int vector = interruption.vector;
    CodeAddress culprit = lastIret != null ? lastIret : debuggee.handler(vector);
    if (debuggee.isSystem(culprit.linear())) {
      return;
    }
    if (isInService(vector)) {
      reportNoEoi(vector, culprit);
    }
    List<String> changes = interruption.changes(debuggee.cpu());
    if (!changes.isEmpty() && findings.isNew("registers", culprit)) {
      findings.report(
          "registers",
          culprit,
          ("the handler of %s changed %s under the code that it interrupted, at %s. Push every"
                  + " register that a handler uses, and pop it before IRET.")
              .formatted(
                  describe(vector), String.join(", ", changes), debuggee.place(interruption.site)));
    }
  }

  private void reportNoEoi(int vector, CodeAddress site) {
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
            && debuggee.isSystem(debuggee.handler(vector).linear())
            && !debuggee.isSystem(debuggee.handler(USER_TIMER).linear());
    return byBios ? "INT 1Ch" : "INT %02Xh (IRQ %d)".formatted(vector, irqOf(vector));
  }

  @Override
  public void calledByRom(int vector) {
    dosIsIdle |= vector == DOS_IDLE;
  }

  @Override
  public void called(int vector, CodeAddress site) {
    dropResumed(debuggee.here());
    if (vector != DOS) {
      return;
    }
    int function = debuggee.cpu().get(Reg.AH);
    watchesInDos |= function == GET_INDOS;
    if (open.isEmpty() || dosIsIdle || REENTRANT.contains(function)) {
      return;
    }
    InterruptedState interruption = open.getLast();
    if (debuggee.machine().dos().isBusy() || cameDuringDos(interruption, site) && !watchesInDos) {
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
  private boolean cameDuringDos(InterruptedState interruption, CodeAddress call) {
    return debuggee.peekInt(interruption.site.linear() - 2, 2) == INT_21H
        && (isInService(interruption.vector) || debuggee.hasSource(call));
  }

  @Override
  public void ending(DosProcess process, CodeAddress exit, boolean staysResident) {
    for (InterruptedState interruption : open) {
      CodeAddress handler = debuggee.handler(interruption.vector);
      if (isInService(interruption.vector) && !debuggee.isSystem(handler.linear())) {
        reportNoEoi(interruption.vector, handler);
      }
    }
    forget();
  }
}
