package mode13.app.run;

import java.io.IOException;
import java.util.function.Consumer;
import mode13.app.io.HostFiles;
import mode13.app.io.UserError;
import mode13.app.program.Assembly;
import mode13.app.program.Program;
import mode13.debugger.Probes;
import mode13.debugger.symbols.DebugInfo;
import mode13.debugger.symbols.ProgramSymbols;
import mode13.debugger.symbols.SymbolFiles;
import mode13.dos.Machine;

/** What a run knows and says of its program: its symbols, its mistakes and its calls. */
public final class Inspection {
  private final ProgramSymbols symbols;

  /**
   * Make it before the program is started.
   *
   * @param warn takes the explanation of each mistake
   * @param say takes the trace
   */
  public Inspection(
      Machine machine,
      Probes probes,
      Program program,
      boolean check,
      boolean trace,
      Consumer<String> warn,
      Consumer<String> say) {
    symbols = new ProgramSymbols(machine, probes, () -> read(program, say));
  }

  public ProgramSymbols symbols() {
    return symbols;
  }

  public void setTrace(boolean on) {}

  /** Where the program is, as in "the program was ...". */
  public String where() {
    return "running";
  }

  /** Why the program cannot go on, in its own terms, given the machine's reason. */
  public String explain(String reason) {
    return reason;
  }

  private static DebugInfo read(Program program, Consumer<String> say) {
    Assembly assembly = program.assembly();
    try {
      if (assembly != null) {
        return SymbolFiles.assembled(
            assembly.program(),
            HostFiles.name(assembly.source()),
            assembly.listing(),
            assembly.map());
      }
      return program.file() == null ? DebugInfo.none() : SymbolFiles.beside(program.file());
    } catch (IOException e) {
      say.accept("cannot read the symbols of " + program.name() + ": " + UserError.reason(e));
      return DebugInfo.none();
    }
  }
}
