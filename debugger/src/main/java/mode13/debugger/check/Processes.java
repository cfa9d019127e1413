package mode13.debugger.check;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The programs that have started. */
final class Processes {
  private static final int VECTORS = 256;

  private final Guest guest;
  private final Map<Integer, DosProcess> byPsp = new HashMap<>();

  Processes(Guest guest) {
    this.guest = guest;
  }

  /** Notes the one whose first instruction is next. */
  DosProcess add(int psp) {
    var process =
        new DosProcess(
            psp,
            Site.at(guest.cpu, guest.cpu.eip()),
            guest.stackTop(),
            IntStream.range(0, VECTORS).mapToObj(vector -> guest.peek(vector * 4, 4)).toList(),
            guest.machine.mouse().callback());
    byPsp.put(psp, process);
    return process;
  }

  /** Null if DOS did not start it. */
  @Nullable DosProcess current() {
    return byPsp.get(guest.machine.dos().currentPsp());
  }
}
