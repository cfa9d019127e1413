package mode13.cpu.vector;

/**
 * A generated loop with no checks in it. Its addresses and inputs are in arrays that it was made
 * with.
 */
public abstract class Kernel {
  /** Works out {@code steps} elements, and delivers the first {@code count} of those in buffers. */
  public abstract void run(int steps, int count);
}
