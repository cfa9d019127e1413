package mode13.debugger.check;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.info.InstructionInfoFactory;
import mode13.cpu.Reg;
import org.jspecify.annotations.Nullable;

/** A LOOP whose count is zero, and so wraps round. */
final class LoopCheck implements Check {
  private final Guest guest;
  private final Findings findings;

  LoopCheck(Guest guest, Findings findings) {
    this.guest = guest;
    this.findings = findings;
  }

  @Override
  public @Nullable Runnable hookAt(Site site, Instruction instruction) {
    if (!instruction.isLoop() && !instruction.isLoopcc() || !repeatsWork(site, instruction)) {
      return null;
    }
    return new Counting(site, counterOf(instruction), guest.hasSource(site));
  }

  private static Reg counterOf(Instruction loop) {
    var used = new InstructionInfoFactory().getInfo(loop).getUsedRegisters().iterator();
    return used.next().getRegister() == Register.CX ? Reg.CX : Reg.ECX;
  }

  /** A poll with a time-out, or a library's delay, starts at zero to get the longest count. */
  private boolean repeatsWork(Site site, Instruction loop) {
    if (loop.isLoopcc() && !guest.hasSource(site)) {
      return false;
    }
    boolean works = guest.hasSource(site) && loop.getNearBranchTarget() <= site.offset();
    for (int at = (int) loop.getNearBranchTarget(); at < site.offset(); ) {
      Instruction step = guest.decode(site.moveTo(at));
      if (step.getMnemonic() == Mnemonic.IN) {
        return false;
      }
      works |= step.getMnemonic() != Mnemonic.NOP && !step.isJmpShort();
      at += Math.max(1, step.getLength());
    }
    return works;
  }

  /** Libraries use a count of zero for "until something else ends it", and soon leave the loop. */
  private final class Counting implements Runnable {
    private static final int LONG_RUN = 0x1000;

    private final Site site;
    private final Reg counter;
    private final boolean atOnce;
    private boolean wrapped;

    Counting(Site site, Reg counter, boolean atOnce) {
      this.site = site;
      this.counter = counter;
      this.atOnce = atOnce;
    }

    @Override
    public void run() {
      int count = guest.cpu.get(counter);
      wrapped |= count == 0;
      if (wrapped && (atOnce || (short) count == -LONG_RUN) && findings.isNew("loop", site)) {
        report(site, counter);
      }
    }
  }

  private void report(Site site, Reg counter) {
    findings.report(
        "loop",
        site,
        ("LOOP was reached with %s = 0, so it wraps round and repeats %d more times. Skip the loop"
                + " with `j%sz` when the count is zero, and save %s around an inner loop or a"
                + " call.")
            .formatted(
                counter, (1L << counter.bits) - 1, counter == Reg.CX ? "cx" : "ecx", counter));
  }
}
