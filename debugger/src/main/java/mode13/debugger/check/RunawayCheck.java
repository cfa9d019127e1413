package mode13.debugger.check;

import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.Instruction;
import java.util.Set;
import mode13.debugger.Symbols.Label;
import mode13.debugger.symbols.Content;
import mode13.debugger.symbols.Statement;
import org.jspecify.annotations.Nullable;

/** Execution that goes past the end of the code, or into data. */
final class RunawayCheck implements Check {
  /** So many zeros are no code: they would be `add [bx+si], al` four times. */
  private static final int EMPTY_BYTES = 8;

  /** How the instructions start that people spell with DB: prefixes, and far calls and jumps. */
  private static final Set<Integer> SPELLED_OPCODES = Set.of(0x0F, 0x66, 0x67, 0x9A, 0xEA);

  private static final String ENDING =
      "End the program with `mov ax, 4C00h` and `int 21h`, end a routine with `ret`, and keep data"
          + " out of the code's way.";

  private final Guest guest;
  private final Findings findings;

  /** The latest instruction that could lead out of the code. */
  private @Nullable Site last;

  /** The latest CALL or INT that has no code after it. */
  private @Nullable Site lastCall;

  private @Nullable Site entry;

  RunawayCheck(Guest guest, Findings findings) {
    this.guest = guest;
    this.findings = findings;
  }

  @Override
  public void started(DosProcess process) {
    entry = process.entry();
    forget();
  }

  @Override
  public void forget() {
    last = null;
    lastCall = null;
  }

  @Override
  public @Nullable Runnable hookAt(Site site, Instruction instruction) {
    if (isNoCode(site.linear())) {
      return () -> arrived(site);
    }
    int flow = instruction.getFlowControl();
    boolean fallsOut = goesOn(flow) && isNoCode(site.linear() + instruction.getLength());
    if (fallsOut && flow != FlowControl.NEXT && flow != FlowControl.CONDITIONAL_BRANCH) {
      return () -> {
        last = site;
        lastCall = site;
      };
    }
    int target = (int) instruction.getNearBranchTarget();
    boolean jumpsOut =
        flow == FlowControl.INDIRECT_BRANCH
            || flow == FlowControl.INDIRECT_CALL
            || target != 0 && isNoCode(site.base() + target);
    return fallsOut || jumpsOut ? () -> last = site : null;
  }

  private static boolean goesOn(int flow) {
    return flow != FlowControl.UNCONDITIONAL_BRANCH
        && flow != FlowControl.INDIRECT_BRANCH
        && flow != FlowControl.RETURN;
  }

  /** Bytes that the program has written may be code that it made or unpacked. */
  private boolean isNoCode(int linear) {
    Statement statement = guest.symbols.statementAt(linear);
    if (statement == null) {
      boolean justPastCode = guest.symbols.isCode(linear - 1) && guest.peek(linear, 1) == 0;
      return guest.peek(linear, 4) == 0 && guest.peek(linear + 4, EMPTY_BYTES - 4) == 0
          || justPastCode && guest.symbols.isAsLoaded(linear, EMPTY_BYTES);
    }
    return statement.content().isData()
        && !isSpelledCode(statement)
        && guest.symbols.isAsLoaded(statement.start(), Math.min(statement.length(), EMPTY_BYTES));
  }

  private boolean isSpelledCode(Statement data) {
    if (data.content() != Content.NUMBERS) {
      return false;
    }
    Label label = guest.symbols.labelAt(data.start());
    return label == null
        || label.linear() != data.start() && guest.symbols.isCode(label.linear())
        || label.name().contains(".")
        || data.unit() == 1 && SPELLED_OPCODES.contains(guest.peek(data.start(), 1));
  }

  private void arrived(Site here) {
    if (findings.isDerailed() || !isNoCode(here.linear())) {
      return;
    }
    Site before = follows(here, lastCall) ? lastCall : last;
    String what = describe(here);
    if (before != null && follows(here, before)) {
      findings.derail(
          before,
          "%s is the last instruction that ran before execution went %s. %s"
              .formatted(guest.quote(before), what, ENDING));
    } else if (here.equals(entry) || before == null && !isTable(here)) {
      findings.derail(here, "execution went %s. %s".formatted(what, ENDING));
    } else if (before != null && !isTable(here)) {
      findings.derail(
          before,
          "%s is the last jump or call seen before execution went %s. Check its target."
              .formatted(guest.quote(before), what));
    }
  }

  /** A jump to numbers is likely meant: they are machine code. */
  private boolean isTable(Site site) {
    Statement statement = guest.symbols.statementAt(site.linear());
    return statement != null && statement.content() == Content.NUMBERS && statement.unit() == 1;
  }

  private boolean follows(Site here, @Nullable Site before) {
    return before != null && before.linear() + guest.decode(before).getLength() == here.linear();
  }

  private String describe(Site here) {
    String name = guest.name(here.linear());
    if (guest.symbols.isData(here.linear())) {
      return "into the data " + (name.isEmpty() ? "" : name + " ") + "at " + guest.place(here);
    }
    return "past the end of the code, into empty memory at " + here;
  }
}
