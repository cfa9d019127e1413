package mode13.app.vectors;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mode13.app.vectors.VectorSuite.FileResult;
import mode13.cpu.Engine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VectorSuiteTest {
  @TempDir Path folder;

  private static String store(int id, String finalRam) {
    return """
    {"id":%d,"name":"mov [ebx],al","bytes":"8803f4",\
    "initial":{"regs":{"eax":7,"ebx":512,"eip":256,"eflags":2},"ram":[[256,"8803f4"]]},\
    "final":{"regs":{"eip":259},"ram":[%s]}}\
    """
        .formatted(id, finalRam);
  }

  private static String loadOne(String expected, String more) {
    return """
    {"id":0,"name":"fld1","bytes":"d9e8","initial":{"cw":895,"sw":0,"st":[]},\
    "final":{"cw":895,"sw":14336,"st":["%s"]}%s}\
    """
        .formatted(expected, more);
  }

  private FileResult run(String name, String text) throws IOException {
    List<FileResult> results = new ArrayList<>();
    Path file = Files.writeString(folder.resolve(name), text);
    new VectorSuite(Engine.INTERPRETER).run(file, results::add);
    return results.getFirst();
  }

  @Test
  void reportsWrongBytesAndStrayWrites() throws IOException {
    FileResult result =
        run(
            "a.jsonl",
            String.join("\n", store(0, "[512,\"07\"]"), store(1, "[512,\"08\"]"), store(2, "")));
    assertEquals(1, result.passed());
    assertEquals(
        List.of(
            "#1 mov [ebx],al (8803f4): [200] expected 8, actual 7",
            "#2 mov [ebx],al (8803f4): write to unlisted address 200"),
        result.failures());
  }

  @Test
  void findsAStrayWriteWhereALaterVectorHasItsBytes() throws IOException {
    assertEquals(1, run("a.jsonl", store(0, "") + "\n" + store(1, "[512,\"07\"]")).passed());
  }

  @Test
  void toleranceIsFourUnitsAndOnlyWhereListed() throws IOException {
    String approx = ",\"approx\":[0]";
    assertEquals(1, run("a.jsonl", loadOne("3ffefffffffffffffffc", approx)).passed());
    assertEquals(0, run("b.jsonl", loadOne("3ffefffffffffffffffb", approx)).passed());
    assertEquals(0, run("c.jsonl", loadOne("3fff8000000000000001", "")).passed());
  }

  @Test
  void takesFilesAsWindowsSavesThem() throws IOException {
    assertEquals(1, run("A B.JSONL", "\uFEFF" + store(0, "[512,\"07\"]") + "\r\n\r\n").passed());
  }

  @Test
  void namesWhatIsNotVectors() {
    IOException line = assertThrows(IOException.class, () -> run("a.jsonl", store(0, "") + "\n{}"));
    assertTrue(line.getMessage().contains("a.jsonl:2: "), line::getMessage);
    IOException archive = assertThrows(IOException.class, () -> run("a.tar.xz", "text"));
    assertTrue(archive.getMessage().contains("a.tar.xz: "), archive::getMessage);
  }
}
