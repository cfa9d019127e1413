package mode13.cpu.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HexFormat;
import mode13.cpu.Board;
import mode13.cpu.Engine;
import mode13.cpu.Memory;
import mode13.cpu.Reg;
import mode13.cpu.Seg;
import mode13.cpu.Segment;
import mode13.cpu.state.Cpu;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The array that holds memory is replaced as more is needed, which no store may notice. */
class GrowingMemoryTest {
  private static final int CODE = 0x1000;
  private static final int NO_MEMORY = 0x4000_0000;
  private static final int ROUNDS = 5000;

  @ParameterizedTest
  @EnumSource(names = {"INTERPRETER", "EAGER_JIT"})
  void anInstructionThatStoresOnBothSidesOfTheEndLosesNothing(Engine engine) {
    var memory = new Memory(32 << 20);
    var cpu = new Cpu(memory, new Board() {});
    var loop = new ExecutionLoop(cpu, engine);
    loop.setIdleSkipping(false);
    int end = memory.bytesUpTo(2 << 20).length;
    for (Seg seg : Seg.values()) {
      cpu.segment(seg).load(0, 0, -1, Segment.REAL_MODE | Segment.BIG | Segment.GRANULAR);
    }
    // mov esp, ebx / pushad / jmp back
    memory.writeBytes(CODE, HexFormat.of().parseHex("89dc60ebfb"));
    cpu.setEip(CODE);
    cpu.set(Reg.EAX, 0x1111);
    cpu.set(Reg.EDI, 0x2222);
    // This has the stores compiled as ones that call out.
    cpu.set(Reg.EBX, NO_MEMORY);
    loop.run(3 * ROUNDS);
    assertTrue(end == memory.plainBytes().length && end < memory.ramSize());

    cpu.set(Reg.EBX, end + 16);
    loop.run(3 * ROUNDS + 3);
    assertEquals(0x1111, memory.read32(end + 12));
    assertEquals(0x2222, memory.read32(end - 16));
  }
}
