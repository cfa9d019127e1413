package mode13.cpu;

/** A range of physical memory whose reads or writes are reported, before they happen. */
public record Watch(int start, int length, boolean reads, boolean writes, Listener listener) {
  /** It may call {@link Cpu#endSlice}, which stops after the instruction. */
  @FunctionalInterface
  public interface Listener {
    void accessed(int address, int size, boolean write);
  }

  boolean overlaps(int address, int size) {
    return address < start + length && start < address + size;
  }
}
