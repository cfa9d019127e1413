package mode13.cpu;

/** Everything outside the processor and its memory. The defaults are an empty board. */
public interface Board {
  /** Reads 1, 2 or 4 bytes from a port. */
  default int in(int port, int size) {
    return -1;
  }

  default void out(int port, int size, int value) {}

  /** The interrupt acknowledge cycle, run only while INTR is high. Returns the vector. */
  default int acknowledge() {
    return 0;
  }

  /** Runs the service that a trap in ROM names, with EIP past the trap. False if there is none. */
  default boolean service(int id) {
    return false;
  }

  /** The x87's FERR pin, which a PC wires to IRQ 13. */
  default void floatingPointError() {}
}
