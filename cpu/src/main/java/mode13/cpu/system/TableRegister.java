package mode13.cpu.system;

/** GDTR or IDTR. */
public final class TableRegister {
  private int base;
  private int limit;

  TableRegister(int limit) {
    this.limit = limit;
  }

  public void load(int base, int limit) {
    this.base = base;
    this.limit = limit & 0xFFFF;
  }

  public int base() {
    return base;
  }

  public int limit() {
    return limit;
  }
}
