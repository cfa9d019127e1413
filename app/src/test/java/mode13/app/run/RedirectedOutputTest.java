package mode13.app.run;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;

import mode13.dos.Machine.Writer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedirectedOutputTest {
  @ParameterizedTest
  @CsvSource({"BIOS, abc, ''", "CONSOLE, abc, ''", "HANDLE, b, ac"})
  void biosTextStaysOutOfData(Writer middle, String output, String error) {
    var out = new StringBuilder();
    var err = new StringBuilder();
    var redirected =
        new RedirectedOutput(
            (data, toError) -> (toError ? err : out).append(new String(data, US_ASCII)));
    redirected.write(new byte[] {'a'}, Writer.BIOS);
    redirected.write(new byte[] {'b'}, middle);
    redirected.write(new byte[] {'c'}, Writer.BIOS);
    redirected.release();
    assertEquals(output, out.toString());
    assertEquals(error, err.toString());
  }
}
