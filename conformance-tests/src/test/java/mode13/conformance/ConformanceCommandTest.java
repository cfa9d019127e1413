package mode13.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import mode13.conformance.Mode13.Finished;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** {@code mode13 conformance} as a grader: each kind of expectation can pass, and can fail. */
class ConformanceCommandTest {
  private static final String BEEP =
      """
      org 100h
      mov ax, 13h
      int 10h
      mov al, 0B6h
      out 43h, al
      mov ax, 1193182 / 440
      out 42h, al
      mov al, ah
      out 42h, al
      mov al, 3
      out 61h, al
      idle: hlt
      jmp idle
      """;

  @TempDir Path folder;

  @Test
  void gradesAFolder() throws Exception {
    var mode13 = new Mode13(folder);
    mode13.write("lab/beep.asm", BEEP);
    mode13.write("lab/note.bat", "@echo %1>note.txt\n@echo \007 done");
    mode13.write("lab/note.expected", "hi\r\n");
    var picture = new BufferedImage(320, 200, BufferedImage.TYPE_INT_RGB);
    ImageIO.write(picture, "png", folder.resolve("lab/black.png").toFile());
    picture.setRGB(3, 4, 0xFFFFFF);
    ImageIO.write(picture, "png", folder.resolve("lab/dot.png").toFile());

    String beep = "program beep.asm\nlimit 7s\n";
    mode13.write(
        "lab/beep.scenario", "expect tone 440\nexpect sound\nexpect screen black.png\nquit");
    mode13.write(
        "lab/note.scenario",
        "program NOTE.BAT hi\n"
            + "expect file note.txt \"hi\\n"
            + "\"\n"
            + "expect file NOTE.TXT equals note.expected\n"
            + "expect output \"\\x07 done\\n"
            + "\"\n"
            + "expect no text \"error\"");
    mode13.write("lab/wrong-tone.scenario", beep + "expect tone 880");
    mode13.write("lab/wrong-silence.scenario", beep + "wait 1s\nexpect silence");
    mode13.write("lab/wrong-screen.scenario", beep + "wait 10ms\nexpect screen dot.png");
    mode13.write("lab/wrong-pixel.scenario", beep + "expect pixel 1 1 FF0000");
    mode13.write("lab/wrong-time.scenario", beep);
    mode13.write(
        "lab/wrong-file.scenario",
        "program note.bat ho\nexpect file note.txt equals note.expected");
    mode13.write("lab/wrong-output.scenario", "program note.bat\nexpect output \"done\\n\"");
    mode13.write("lab/wrong-syntax.scenario", "\nexpekt sound");

    Finished run = mode13.run("conformance --junit junit.xml lab");
    assertTrue(run.out().endsWith("\n2 passed, 8 failed\n"), run.out());
    assertEquals(1, run.code());
    for (String words :
        List.of(
            "tones of [440",
            "1 pixels differ, first (3, 4)",
            "the pixel is 000000",
            "stopped after 7s",
            "first differ at offset 1",
            "wrong-syntax.scenario:2: unknown command")) {
      assertTrue(run.out().contains(words), words + " in " + run.out());
    }
    Path difference = folder.resolve("conformance-results/wrong-screen.scenario/dot.diff.png");
    assertEquals(0xFFFF00FF, ImageIO.read(difference.toFile()).getRGB(3, 4));
    assertFalse(
        Files.exists(folder.resolve("lab/note.txt"))
            || Files.exists(folder.resolve("lab/NOTE.TXT")));
    Document xml =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("junit.xml").toFile());
    assertEquals(10, xml.getElementsByTagName("testcase").getLength());
    assertEquals(8, xml.getElementsByTagName("failure").getLength());

    Finished filtered = mode13.run("conformance --filter BEEP lab");
    assertTrue(filtered.out().endsWith("\n1 passed, 0 failed\n"), filtered.out());
    assertEquals(0, filtered.code());
  }

  @Test
  void aGuestTestFailsWithExpectedAndActual() throws Exception {
    var mode13 = new Mode13(folder);
    Files.copy(Path.of("guest/test.inc"), folder.resolve("test.inc"));
    mode13.write(
        "area/sum.asm", "%include \"../test.inc\"\nmov al, 5\nexpect al, 4, \"2 + 2\"\ndone");
    Finished run = mode13.run("conformance .");
    assertTrue(run.out().contains("2 + 2: expected 04h, actual 05h"), run.out());
    assertEquals(1, run.code());
  }

  @Test
  void findingNoTestsIsNotSuccess() throws Exception {
    assertEquals(2, new Mode13(folder).run("conformance .").code());
  }
}
