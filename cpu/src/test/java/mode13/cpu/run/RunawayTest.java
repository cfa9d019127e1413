package mode13.cpu.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HexFormat;
import mode13.cpu.Board;
import mode13.cpu.Engine;
import mode13.cpu.Fault;
import mode13.cpu.Memory;
import mode13.cpu.Reg;
import mode13.cpu.Seg;
import mode13.cpu.Segment;
import mode13.cpu.state.Cpu;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Long straight code, as a wild jump finds it, must cost neither much lifting nor much memory. */
class RunawayTest {
  private static final int CODE = 0x20_0000;
  private static final int DATA = 0x1000;
  private static final int HANDLER = 0x5000;
  private static final int MOST_CACHED = BlockCache.MAX_WEIGHT + BlockCache.MAX_WEIGHT / 5;

  /** Four times what the cache holds of one-byte instructions. */
  private static final int HUGE = 4 * BlockCache.MAX_WEIGHT;

  private final Memory memory = new Memory(8 << 20);
  private Cpu cpu;
  private ExecutionLoop loop;

  /** Fills a code segment with a pattern, and ends it with a jump to offset 0. */
  private void start(Engine engine, boolean big, String hex, int length) {
    cpu = new Cpu(memory, new Board() {});
    loop = new ExecutionLoop(cpu, engine);
    loop.setIdleSkipping(false);
    byte[] pattern = HexFormat.of().parseHex(hex);
    byte[] bytes = memory.bytes();
    for (int i = 0; i < length; i++) {
      bytes[CODE + i] = pattern[i % pattern.length];
    }
    memory.write16(CODE + length, 0xE5FF); // jmp bp
    cpu.segment(Seg.CS).load(0, CODE, length + 1, Segment.REAL_MODE | (big ? Segment.BIG : 0));
    cpu.loadSegment(Seg.DS, DATA);
    cpu.loadSegment(Seg.SS, DATA);
  }

  /** Stops often and at odd places, as interrupts make it. */
  private void runInSlices(long end) {
    while (cpu.count() < end) {
      loop.run(Math.min(end, cpu.count() + 10_007));
    }
  }

  @ParameterizedTest
  @CsvSource({"false, 0000", "true, 0000", "false, 90", "false, 5058", "true, 05010000004b"})
  void aRunThatIsEnteredInTheMiddleRejoinsItsBlocks(boolean big, String pattern) {
    start(Engine.INTERPRETER, big, pattern, 60_000);
    loop.run(60_001);
    long once = loop.counts().liftedOps();
    runInSlices(2_000_000);
    assertTrue(loop.counts().liftedOps() < 2 * once, once + " " + loop.counts());
  }

  @Test
  void blocksThatInterruptsLeaveDoNotPileUp() {
    start(Engine.INTERPRETER, false, "0000", 60_000);
    for (int slice = 0; slice < 8000; slice++) {
      loop.run(cpu.count() + 101);
    }
    assertTrue(loop.counts().cachedOps() < BlockCache.MAX_WEIGHT / 2, loop.counts().toString());
  }

  @Test
  void aRunLargerThanTheCacheIsNotLiftedAgainEachTimeRound() {
    start(Engine.INTERPRETER, true, "40", HUGE); // inc eax
    runInSlices(2 * (HUGE + 1) + 777);
    assertEquals(2 * HUGE + 777, cpu.get(Reg.EAX));
    assertEquals(777, cpu.eip());
    assertTrue(loop.counts().liftedOps() < MOST_CACHED, loop.counts().toString());
  }

  @Test
  void variedCodeLargerThanTheCacheIsLiftedOnceAPass() {
    start(Engine.INTERPRETER, true, "40414243464740", HUGE / 2); // inc of several registers
    runInSlices(1000);
    long each = loop.counts().liftedOps() / 1000 + 1;
    runInSlices(HUGE / 2);
    assertTrue(loop.counts().liftedOps() < each * HUGE / 2, loop.counts().toString());
  }

  @Test
  void aFaultInRepeatedCodeIsAtItsOwnAddress() {
    start(Engine.INTERPRETER, true, "8a0040", 3 * 300_000); // mov al, [eax] / inc eax
    cpu.segment(Seg.DS).load(0, 0x40_0000, -1, Segment.REAL_MODE);
    loop.run(2 * 290_000);
    cpu.segment(Seg.DS).load(0, 0, 0, Segment.REAL_MODE);
    memory.write32(Fault.GP * 4, HANDLER << 16);
    loop.run(cpu.count() + 1);
    assertEquals(3 * 290_000, cpu.system().interrupts().lastFault().eip());
  }

  @Test
  void repeatedCodeSeesAChangeAheadOfIt() {
    start(Engine.INTERPRETER, true, "40", HUGE);
    loop.run(HUGE - 1000);
    memory.write8(CODE + HUGE - 999, 0x48); // dec eax
    loop.run(HUGE);
    assertEquals(HUGE - 2, cpu.get(Reg.EAX));
  }

  @Test
  void codeThatStaysOutlivesAllTheVersionsOfCodeThatChanges() {
    int adds = 2000;
    start(Engine.INTERPRETER, true, "43eb000501000000", 8 * adds); // inc ebx / jmp $+2 / add eax, 1
    int sum = 0;
    for (int version = 0; version < 300; version++) {
      for (int i = 1; i < adds; i++) {
        memory.writeBytes(CODE + 8 * i + 4, new byte[] {(byte) version, (byte) (version >> 8)});
      }
      loop.run(cpu.count() + 3L * adds + 1);
      sum += 1 + version * (adds - 1);
    }
    assertEquals(300 * adds, cpu.get(Reg.EBX));
    assertEquals(sum, cpu.get(Reg.EAX));
  }

  @Test
  void shortBlocksCannotOutgrowTheCache() {
    start(Engine.INTERPRETER, true, "eb00", 400_000); // jmp $+2
    loop.run(190_000);
    assertTrue(loop.counts().cachedOps() < MOST_CACHED, loop.counts().toString());
    assertEquals(2 * 190_000, cpu.eip());
  }

  @Test
  void blocksTooLongForOneMethodAreCompiledInParts() {
    start(Engine.EAGER_JIT, true, "6061", 128); // pushad / popad
    cpu.set(Reg.ESP, 0x1000);
    loop.run(20_000);
    assertTrue(loop.counts().compiledInstructions() > 15_000, loop.counts().toString());
  }
}
