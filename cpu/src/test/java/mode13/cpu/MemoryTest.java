package mode13.cpu;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class MemoryTest {
  private static final int NOWHERE = 0x7000_0000;

  private final Memory memory = new Memory(2 << 20);

  @Test
  void anEmptyRangeMayLieAnywhere() {
    memory.writeBytes(NOWHERE, new byte[0]);
    memory.copy(NOWHERE, NOWHERE, 0);
    memory.fill(NOWHERE, 0, 1);
    assertArrayEquals(new byte[0], memory.readBytes(NOWHERE, 0));
  }

  @Test
  void ramStartsClearAndTheBusBeyondItFloatsHigh() {
    memory.write32(NOWHERE, 0);
    assertEquals(0, memory.read32(0x1F_0000));
    assertEquals(-1, memory.read32(NOWHERE));
  }

  @Test
  void withA20OffAWordWrapsAtOneMegabyte() {
    memory.setA20(false);
    memory.write16(0xF_FFFF, 0x1234);
    assertEquals(0x12, memory.read8(0));
  }
}
