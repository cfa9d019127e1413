package mode13.cpu.system;

/** What caused an interrupt. */
public enum InterruptKind {
  /** INT, INT3 or INTO. */
  SOFTWARE,
  HARDWARE,
  EXCEPTION
}
