package mode13.debugger.inspect;

/**
 * A place in a code segment.
 *
 * @param wide whether the code there is 32-bit
 */
public record CodeAddress(int selector, int base, int offset, boolean wide) {
  public int linear() {
    return base + offset;
  }

  /** Another offset in the same segment. */
  public CodeAddress at(long newOffset) {
    return new CodeAddress(selector, base, (int) newOffset, wide);
  }

  @Override
  public String toString() {
    return Hex.address(selector, offset, wide);
  }
}
