package mode13.dos.kernel;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import mode13.dos.host.Host;
import mode13.dos.pc.Pc;
import mode13.dos.xms.ExtendedMemory;
import org.jspecify.annotations.Nullable;

/** The operating system. */
public final class Dos {
  private final Arena arena;
  private final ExtendedMemory extendedMemory;

  public Dos(Pc pc, Bios bios, VideoBios video, Host host) {
    arena = new Arena(pc.memory, 0x100);
    extendedMemory = new ExtendedMemory(pc.memory.ramSize());
  }

  public void start(String program, String arguments) {}

  public void startPrompt() {}

  public boolean hasEnded() {
    return false;
  }

  public int exitCode() {
    return 0;
  }

  public void changeFolder(String folder) {}

  public void setVariable(String name, String value) {}

  public void provideFile(String name, Supplier<byte[]> content) {}

  public byte @Nullable [] readFile(String name, int limit) {
    return null;
  }

  public void addFormat(ProgramFormat format) {}

  public void addListener(ProcessListener listener) {}

  public void addMultiplexHandler(BooleanSupplier handler) {}

  public int currentPsp() {
    return 0;
  }

  public Arena arena() {
    return arena;
  }

  public ExtendedMemory extendedMemory() {
    return extendedMemory;
  }
}


