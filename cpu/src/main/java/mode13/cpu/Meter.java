package mode13.cpu;

/** The instruction count, and how far the engines may take it. Its fields are theirs alone. */
public final class Meter {
  /** Instructions run, with those charged or spent halted. */
  public long count;

  /** The engines return after the instruction that takes the count here. */
  public transient long deadline;

  public long left() {
    return deadline - count;
  }

  /** Makes the engines return after the current instruction. */
  public void interrupt() {
    deadline = Math.min(deadline, count);
  }

  /** The earlier of the deadline and {@code end}. */
  public long earlier(long end) {
    return deadline < end ? deadline : end;
  }
}
