package mode13.debugger.check;

import mode13.cpu.Cpu;
import mode13.cpu.Eflags;
import mode13.cpu.system.FaultRecord;
import mode13.cpu.system.InterruptKind;
import mode13.debugger.Probes;
import org.jspecify.annotations.Nullable;

/** Says where a program is, and why it cannot go on. It needs no hooks in the program's code. */
public final class Whereabouts {
  private final Guest guest;
  private final Cpu cpu;

  /** Where the program last entered the firmware, by INT or by being interrupted. */
  private @Nullable Site departure;

  public Whereabouts(Guest guest, Probes probes) {
    this.guest = guest;
    cpu = guest.cpu;
    probes.addObserver(this::interrupting);
  }

  private void interrupting(int vector, InterruptKind kind) {
    // While DOS or the BIOS waits for a key, only the program's handlers run.
    if (!guest.isInRom() && (kind != InterruptKind.SOFTWARE || !guest.machine.dos().isBusy())) {
      departure = kind == InterruptKind.SOFTWARE ? Site.ofInt(cpu) : Site.at(cpu, cpu.eip());
    }
  }

  /** Completes "the program was". */
  public String where() {
    Site site = site();
    String line = guest.hasSource(site) ? guest.place(site) + ", in " : "";
    return (guest.machine.isWaitingForKey() ? "waiting for a key at " : "at ")
        + line
        + guest.routine(site);
  }

  /** Adds the place and the usual fix to the machine's reason, if that is a fault or a halt. */
  public String explain(String reason) {
    FaultRecord fault = cpu.system().interrupts().lastFault();
    if (fault != null
        && reason.startsWith(FaultRecord.name(fault.vector()) + " at ")
        && reason.contains(fault.reason())) {
      Site site = guest.site(fault.cs(), fault.eip());
      String registers = reason.contains("\n") ? reason.substring(reason.indexOf('\n')) : "";
      return guest.place(site) + ": " + new Faults(guest).explain(fault, site) + registers;
    }
    if (cpu.isHalted() && !cpu.flag(Eflags.IF) && reason.startsWith("HLT")) {
      return "%s: %s. Put `sti` before it, or end the program with `mov ax, 4C00h` and `int 21h`."
          .formatted(guest.place(site()), reason);
    }
    return reason;
  }

  private Site site() {
    if (departure != null && guest.isInRom()) {
      return departure;
    }
    return Site.at(cpu, cpu.eip() - (cpu.isHalted() ? 1 : 0));
  }
}
