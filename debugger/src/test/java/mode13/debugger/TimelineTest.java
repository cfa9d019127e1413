package mode13.debugger;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import mode13.debugger.state.ProgramId;
import mode13.debugger.state.SavedMachine;
import mode13.debugger.state.Snapshot;
import mode13.debugger.time.History;
import mode13.debugger.time.Recording;
import mode13.debugger.time.Timeline;
import mode13.devices.Clock;
import mode13.dos.Input;
import mode13.dos.Machine;
import mode13.dos.MachineConfig;
import mode13.dos.host.Drive;
import mode13.dos.host.LocalHost;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineTest {
  /** For ever: counts in the word at 200h, and each time that it wraps tries to open the file A. */
  private static final byte[] COUNTER =
      HexFormat.of().parseHex("FF06000275FAB8003DBA1001CD21EBF04100");

  private static final ProgramId PROGRAM = ProgramId.of("COUNT.COM", COUNTER);
  private static final int NAME_OFFSET = 0x110;

  @TempDir Path folder;
  private final Timeline timeline = new Timeline();
  private Machine machine;

  @BeforeEach
  void start() throws IOException {
    Files.write(folder.resolve("COUNT.COM"), COUNTER);
    try (var plain = new Machine(folder)) {
      var host = new LocalHost(Map.of('C', Drive.direct(folder)), plain.host(), ZoneOffset.UTC);
      machine = new Machine(MachineConfig.DEFAULT.withMemoryMb(2), host, timeline::tap);
    }
    machine.start("COUNT.COM", "");
    timeline.begin(machine, new Probes(machine));
  }

  @Test
  void aLongHistoryKeepsFewSnapshotsAndStillRepeats() throws IOException {
    var realTime = new AtomicLong();
    var history = new History(timeline, () -> realTime.addAndGet(Clock.SECOND), false);
    long start = timeline.position();
    for (int i = 0; i < 150; i++) {
      machine.input(i % 2 == 0 ? new Input.Text("x") : new Input.Speed(25 + i % 7));
      runTo(start + 600_000L * (i + 1));
      history.tend();
    }
    long end = timeline.position();
    Snapshot present = Snapshot.of(machine);
    assertEquals(64, history.size());
    assertTrue(end - history.checkpointFor(end - 1) < 700_000, "the latest lie thick");

    Files.writeString(folder.resolve("A"), "The past does not see this file.");
    history.returnTo(start);
    runTo(end);
    assertNull(present.difference(Snapshot.of(machine)));
  }

  @Test
  void aReplayThatGoesAstraySaysWhere() throws IOException {
    SavedMachine start = SavedMachine.of(machine, PROGRAM);
    runTo(1_000_000);
    Recording recording =
        timeline.record(
            start,
            new Recording.Trailer(
                timeline.position(), timeline.fingerprint(), "QUIT", 0, "", false));
    timeline.begin(machine, new Probes(machine), recording);
    machine.pc().memory.write8(16 * machine.dos().currentPsp() + NAME_OFFSET, 'B');
    String reason = assertThrows(DebuggerException.class, () -> runTo(1_000_000)).text();
    assertTrue(
        reason.matches(
            "the replay diverges at 0.005 s \\(instruction 13\\d{4}, .*asks to \\w+ C:.B; when"
                + " recorded, it asked to \\w+ C:.A"),
        reason);
  }

  private void runTo(long position) {
    while (timeline.position() < position) {
      timeline.run(Clock.NEVER, position);
    }
  }
}
