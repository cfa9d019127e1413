package mode13.devices;

/** One interrupt request line. */
@FunctionalInterface
public interface IrqLine {
  void set(boolean high);
}
