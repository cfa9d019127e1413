package mode13.cpu;

/** The instruction count, and how far the engines may take it. Its fields are theirs alone. */
public final class Meter {
  /** Instructions run, with those charged or spent halted. */
  public long count;

  /** The engines return after the instruction that takes the count here. */
  public transient long deadline;

  /** While compiled code runs, the count is this less what is left of its budget. */
  public transient long end;

  /** How much of the count the vectoriser ran. */
  public transient long vectorised;

  public long left() {
    return deadline - count;
  }

  /** Makes the engines return after the current instruction. */
  public void interrupt() {
    deadline = Math.min(deadline, count);
  }

  /** Compiled code calls this before anything that may look at the count. */
  public void publish(int left) {
    count = end - left;
  }

  /** Compiled code calls this afterwards, for its new budget. */
  public int resume() {
    end = deadline < end ? deadline : end;
    return (int) (end - count);
  }
}
