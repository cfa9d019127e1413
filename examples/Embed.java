import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import mode13.dos.Machine;

void main(String[] args) throws IOException {
  try (var machine = new Machine(Path.of(args[0]))) {
    machine.start(Machine.INTERPRETER, "");
    machine.type("echo Hello from DOS\n");
    machine.runFor(Duration.ofSeconds(1));
    IO.println(machine.screenText().strip());
  }
}
