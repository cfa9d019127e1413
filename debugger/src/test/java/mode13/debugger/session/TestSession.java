package mode13.debugger.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongConsumer;
import mode13.cpu.Engine;
import mode13.debugger.DebuggerException;
import mode13.debugger.Probes;
import mode13.debugger.control.Breakpoint;
import mode13.debugger.control.SessionHost;
import mode13.debugger.state.Snapshot;
import mode13.debugger.symbols.DebugInfo;
import mode13.debugger.symbols.SymbolFiles;
import mode13.debugger.time.Timeline;
import mode13.devices.Clock;
import mode13.dos.Machine;
import mode13.dos.MachineConfig;
import mode13.dos.Outcome;
import mode13.dos.host.Drive;
import mode13.dos.host.LocalHost;
import mode13.toolchain.build.BuiltProgram;
import mode13.toolchain.build.Toolchain;
import org.jspecify.annotations.Nullable;

/** A NASM program under a debug session, with no window, script or real time. */
final class TestSession implements SessionHost, AutoCloseable {
  /** Adds 3 + 2 + 1 through two levels of calls. */
  static final String SUM =
      """
              org     100h
      %macro twice 1
              inc     %1
              inc     %1
      %endmacro
      start:  mov     cx, 3
              xor     ax, ax
      .loop:  call    outer
              loop    .loop
      store:  mov     [total], ax
              twice   dx
      port:   in      al, 21h
              mov     ax, 4C07h
      exit:   int     21h
      outer:  call    inner
              ret
      inner:  add     ax, cx
              ret
      total   dw      0
      table   dw      1, -2, 300
      hello   db      "Hi$", 0
      """;

  final DebugSession session;
  final CountDownLatch running = new CountDownLatch(1);
  private final Machine machine;
  private final Instrumentation instrumentation;

  TestSession(Path folder, String source) throws Exception {
    this(folder, source, Engine.INTERPRETER);
  }

  TestSession(Path folder, String source, Engine engine) throws Exception {
    Path drive = Files.createDirectory(folder.resolve("c"));
    BuiltProgram built =
        new Toolchain(List.of(), List.of(), null)
            .build(Files.writeString(folder.resolve("test.asm"), source), drive);
    DebugInfo symbols = SymbolFiles.built(built);
    var timeline = new Timeline();
    try (var plain = new Machine(drive)) {
      var host = new LocalHost(Map.of('C', Drive.direct(drive)), plain.host(), ZoneOffset.UTC);
      machine =
          new Machine(
              MachineConfig.DEFAULT.withMemoryMb(2).withEngine(engine), host, timeline::tap);
    }
    var probes = new Probes(machine);
    instrumentation = new Instrumentation(machine, probes, () -> symbols, true, _ -> {}, _ -> {});
    machine.start(built.program().getFileName().toString(), "");
    timeline.begin(machine, probes);
    session = new DebugSession(instrumentation, timeline, this, false);
  }

  Breakpoint breakAt(String place) {
    return session
        .breakpoints()
        .add(session.breakpoints().at(session.code().find(place)), null, false);
  }

  StopEvent runTo(String place) {
    return session.runTo(session.code().find(place).getFirst().address().linear());
  }

  long value(String expression) {
    return session.data().number(expression);
  }

  @Override
  public @Nullable String advance(LongConsumer runUntil) {
    if (machine.hasEnded()) {
      return machine.outcome() instanceof Outcome.Failed(String reason)
          ? instrumentation.explain(reason)
          : "It has exited.";
    }
    running.countDown();
    runUntil.accept(machine.now() + Clock.MILLISECOND);
    return null;
  }

  @Override
  public void glance() {}

  @Override
  public void setSilent(boolean silent) {}

  @Override
  public long realTime() {
    return 0;
  }

  @Override
  public Path saveSnapshot(@Nullable Path file) {
    throw new DebuggerException("This run keeps no files.");
  }

  @Override
  public Path loadSnapshot(@Nullable Path file) {
    throw new DebuggerException("This run keeps no files.");
  }

  @Override
  public void restart(Snapshot entry) {
    throw new DebuggerException("This run cannot start again.");
  }

  @Override
  public void close() throws IOException {
    machine.close();
  }
}
