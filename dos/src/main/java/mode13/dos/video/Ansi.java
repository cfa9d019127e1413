package mode13.dos.video;

import java.util.function.IntConsumer;

/** The console driver's output side. */
public final class Ansi {
  public Ansi(VideoBios video, IntConsumer keyboard) {}

  public void write(int character) {}
}
