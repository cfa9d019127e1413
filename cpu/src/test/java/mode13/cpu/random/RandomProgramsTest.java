package mode13.cpu.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import com.github.icedland.iced.x86.dec.ByteArrayCodeReader;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.nasm.NasmFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import mode13.cpu.Engine;
import mode13.cpu.Seg;
import mode13.cpu.random.MmxLoop.Hazard;
import mode13.cpu.random.MmxLoop.Work;
import mode13.cpu.state.Cpu;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random programs must be in the same state at the same count on every engine, however the run is
 * sliced, and whether or not idle loops are skipped.
 *
 * <p>For a longer search, set the system properties mode13.firstSeed and mode13.seeds. With
 * mode13.seedStep=5, all programs have the theme of the first.
 */
@Execution(ExecutionMode.CONCURRENT)
class RandomProgramsTest {
  private static final long INSTRUCTIONS = 150_000;
  private static final int UNSLICED = Integer.MAX_VALUE;
  private static final int SEEDS_PER_HAZARD_SEED = 10;
  private static final int LISTED = 24;

  private record Setup(Engine engine, int maxSlice, boolean skipsIdleLoops) {
    TestBoard bench(RandomProgram program) {
      TestBoard bench = new TestBoard(program, engine);
      bench.loop.setIdleSkipping(skipsIdleLoops);
      return bench;
    }

    List<String> run(RandomProgram program, long end) {
      return bench(program).run(end, maxSlice);
    }
  }

  private static final Setup REFERENCE = new Setup(Engine.INTERPRETER, UNSLICED, false);
  private static final Setup EAGER = new Setup(Engine.EAGER_JIT, UNSLICED, false);
  private static final Setup CHECKED = new Setup(Engine.CHECKED_JIT, UNSLICED, false);
  private static final List<Setup> OTHERS =
      List.of(
          new Setup(Engine.INTERPRETER, 3000, true),
          // Few blocks fit in such a slice, so they run unpacked.
          new Setup(Engine.INTERPRETER, 4, false),
          EAGER,
          new Setup(Engine.CHECKED_JIT, 1000, true),
          new Setup(Engine.JIT, UNSLICED, true));

  static LongStream seeds() {
    long first = Long.getLong("mode13.firstSeed", 0);
    long step = Long.getLong("mode13.seedStep", 1);
    return LongStream.range(0, Long.getLong("mode13.seeds", 60)).map(n -> first + n * step);
  }

  static LongStream pagedSeeds() {
    return seeds().limit(seeds().count() / 3);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void enginesAgree(long seed) {
    assertAgreement(new RandomProgram(seed), OTHERS);
  }

  @ParameterizedTest
  @MethodSource("pagedSeeds")
  void enginesAgreeWithPagingOn(long seed) {
    assertAgreement(RandomProgram.paged(seed), OTHERS);
  }

  @ParameterizedTest
  @MethodSource("pagedSeeds")
  void enginesAgreeInRing3AndVirtual8086Mode(long seed) {
    assertAgreement(RandomProgram.inRing3(seed), OTHERS);
  }

  @Test
  void pagedProgramsGoRoundFaultAndAreCompiled() {
    assertMostAreLively(RandomProgram::paged);
    // Every third seed is for virtual-8086 mode.
    assertMostAreLively(seed -> RandomProgram.inRing3(3 * seed));
    assertMostAreLively(seed -> RandomProgram.inRing3(3 * seed + 1 + seed % 2));
  }

  private static void assertMostAreLively(LongFunction<RandomProgram> programs) {
    int lively = 0;
    for (int seed = 0; seed < 10; seed++) {
      TestBoard bench = EAGER.bench(programs.apply(seed));
      bench.run(INSTRUCTIONS, UNSLICED);
      boolean compiled = bench.loop.counts().compiledInstructions() > INSTRUCTIONS / 10;
      boolean faulted = bench.cpu.system().control().read(2) != 0;
      lively += compiled && faulted && bench.variable(RandomProgram.ROUNDS) > 0 ? 1 : 0;
    }
    assertTrue(lively >= 5, lively + " of 10");
  }

  @Test
  void enginesAgreeOnX87Loops() {
    for (long seed : seeds().limit(seeds().count() / 3).toArray()) {
      assertAgreement(RandomProgram.ofX87Loops(seed), List.of(CHECKED));
    }
  }

  /** Each program has only loops with the hazard, so whatever was vectorised had it. */
  @ParameterizedTest
  @EnumSource(Hazard.class)
  void vectoriserTakesLoopsDespiteHazard(Hazard hazard) {
    assertMostAreTaken(1000L * hazard.ordinal(), _ -> hazard, Work.MMX);
  }

  @ParameterizedTest
  @EnumSource(value = Work.class, mode = EnumSource.Mode.EXCLUDE, names = "MMX")
  void vectoriserTakesEachKindOfLoop(Work work) {
    Hazard[] hazards = {
      Hazard.NONE, Hazard.RECTANGLE, Hazard.ODD_ADDRESS, Hazard.RECTANGLE, Hazard.OVERLAP
    };
    assertMostAreTaken(
        100_000L * work.ordinal(), seed -> hazards[(int) (seed / 3 % hazards.length)], work);
  }

  @Test
  void vectoriserTakesLoopsWithPagingOn() {
    long[] seeds = pagedSeeds().toArray();
    int taken = 0;
    for (long seed : seeds) {
      Hazard hazard = seed % 2 == 0 ? Hazard.RECTANGLE : Hazard.NONE;
      Work work = Work.values()[(int) (seed / 2 % Work.values().length)];
      RandomProgram program = new RandomProgram(seed, hazard, work, true);
      TestBoard bench = CHECKED.bench(program);
      assertEquals(
          REFERENCE.run(program, INSTRUCTIONS), bench.run(INSTRUCTIONS, UNSLICED), "seed " + seed);
      taken += bench.cpu.meter().vectorised > INSTRUCTIONS / 100 ? 1 : 0;
    }
    assertTrue(taken >= seeds.length / 3, taken + " of " + seeds.length);
  }

  private static void assertMostAreTaken(long first, LongFunction<Hazard> hazards, Work work) {
    int taken = 0;
    long[] seeds = seeds().limit(seeds().count() / SEEDS_PER_HAZARD_SEED).toArray();
    for (long seed : seeds) {
      Hazard hazard = hazards.apply(seed);
      RandomProgram program = new RandomProgram(first + seed, hazard, work, false);
      assertAgreement(program, List.of(EAGER));
      TestBoard bench = CHECKED.bench(program);
      assertEquals(REFERENCE.run(program, INSTRUCTIONS), bench.run(INSTRUCTIONS, UNSLICED));
      boolean met =
          bench.variable(hazard == Hazard.LIMIT ? RandomProgram.FAULTS : RandomProgram.TICKS) > 0;
      taken += met && bench.cpu.meter().vectorised > INSTRUCTIONS / 10 ? 1 : 0;
    }
    assertTrue(taken >= seeds.length / (work == Work.MMX ? 2 : 3), taken + " of " + seeds.length);
  }

  private static void assertAgreement(RandomProgram program, List<Setup> setups) {
    List<String> expected = REFERENCE.run(program, INSTRUCTIONS);
    for (Setup setup : setups) {
      List<String> actual = setup.run(program, INSTRUCTIONS);
      if (!actual.equals(expected)) {
        fail(
            "seed %d, %s, %s: %s%n%s"
                .formatted(
                    program.seed,
                    program.mode,
                    setup,
                    difference(expected, actual),
                    narrow(program, setup)));
      }
    }
  }

  /** Agreement would prove little if the programs died early. */
  @Test
  void programsGoRoundFaultAndWait() {
    int looped = 0;
    int faulted = 0;
    int waited = 0;
    for (int seed = 0; seed < 30; seed++) {
      TestBoard bench = new TestBoard(new RandomProgram(seed), Engine.INTERPRETER);
      bench.run(INSTRUCTIONS, UNSLICED);
      looped += Integer.signum(bench.variable(RandomProgram.ROUNDS));
      faulted += Integer.signum(bench.variable(RandomProgram.FAULTS));
      waited += Long.signum(bench.cpu.idleCount());
    }
    assertTrue(looped >= 20 && faulted >= 10 && waited >= 5, looped + " " + faulted + " " + waited);
  }

  /** Finds by bisection a count at which the runs part, and lists what ran just before. */
  private static String narrow(RandomProgram program, Setup setup) {
    long good = 0;
    long bad = INSTRUCTIONS;
    while (bad - good > 1) {
      long middle = (good + bad) / 2;
      boolean same = setup.run(program, middle).equals(REFERENCE.run(program, middle));
      good = same ? middle : good;
      bad = same ? bad : middle;
    }
    StringBuilder text =
        new StringBuilder(difference(REFERENCE.run(program, bad), setup.run(program, bad)));
    for (long count = Math.max(bad - LISTED, 0); count < bad; count++) {
      TestBoard bench = REFERENCE.bench(program);
      bench.run(count, UNSLICED);
      text.append('\n').append(nextInstruction(bench.cpu));
    }
    return text.toString();
  }

  private static String difference(List<String> expected, List<String> actual) {
    int at = 0;
    while (at < Math.min(expected.size(), actual.size()) - 1
        && expected.get(at).equals(actual.get(at))) {
      at++;
    }
    List<String> wanted = new ArrayList<>(List.of(expected.get(at).split(" ")));
    List<String> found = new ArrayList<>(List.of(actual.get(at).split(" ")));
    String when = wanted.getFirst();
    List<String> common = wanted.stream().filter(found::contains).toList();
    wanted.removeAll(common);
    found.removeAll(common);
    return "at " + when + " expected " + wanted + ", actual " + found;
  }

  private static String nextInstruction(Cpu cpu) {
    byte[] bytes = new byte[15];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) cpu.mmu().peek8(cpu.segment(Seg.CS).base() + cpu.eip() + i);
    }
    int bits = cpu.segment(Seg.CS).isBig() ? 32 : 16;
    StringOutput text = new StringOutput();
    new NasmFormatter()
        .format(new Decoder(bits, new ByteArrayCodeReader(bytes), cpu.eip()).decode(), text);
    return "%04X %s".formatted(cpu.eip(), text);
  }
}
