package mode13.dos.dpmi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import mode13.cpu.Reg;
import mode13.dos.Outcome;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrashTest {
  @ParameterizedTest
  @CsvSource({
    "f6f1, divide error, zero", // div cl
    "0f0b, invalid opcode, instruction", // ud2
    "648a07, general protection fault, null selector", // mov al, [fs:bx]
    "678a06, general protection fault, 12345678h", // mov al, [esi]
  })
  void anUnhandledFaultEndsTheRunWithItsAddressAndRegisters(
      String code, String fault, String reason, @TempDir Path folder) throws IOException {
    try (var rig = new ClientRig(folder, true)) {
      rig.cpu.set(Reg.ECX, 0);
      rig.cpu.set(Reg.ESI, 0x12345678);
      rig.run(code);
      List<String> lines =
          assertInstanceOf(Outcome.Failed.class, rig.machine.outcome()).reason().lines().toList();
      assertEquals(2, lines.size());
      String place = "%s at %04X:%08X".formatted(fault, rig.codeSelector, rig.loop);
      assertTrue(lines.get(0).startsWith(place) && lines.get(0).contains(reason), lines.get(0));
      assertTrue(lines.get(1).contains("ESI=12345678"), lines.get(1));
    }
  }
}
