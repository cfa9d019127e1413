package mode13.cpu.system;

/** Hears of interrupts and exceptions. It must not change the machine. */
@FunctionalInterface
public interface InterruptObserver {
  /**
   * Called before delivery, with CS:EIP at the address that the handler will return to. For an
   * exception, {@link Interrupts#lastFault} gives the reason.
   */
  void interrupting(int vector, InterruptKind kind);
}
