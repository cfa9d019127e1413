package mode13.conformance.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Gives each fuzzer the seeds and the findings that lie in the folder of its name. */
class KeptInputsTest {
  @TestFactory
  Stream<DynamicTest> keptInputs() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("fuzz"))) {
      return files
          .filter(Files::isRegularFile)
          .sorted()
          .map(KeptInputsTest::test)
          .toList()
          .stream();
    }
  }

  private static DynamicTest test(Path input) {
    String fuzzer = KeptInputsTest.class.getPackageName() + "." + input.getName(1) + "Fuzzer";
    return dynamicTest(
        input.toString(),
        () -> {
          var method = Class.forName(fuzzer).getMethod("fuzzerTestOneInput", byte[].class);
          Object data = Files.readAllBytes(input);
          assertDoesNotThrow(() -> method.invoke(null, data), input.toString());
        });
  }
}
