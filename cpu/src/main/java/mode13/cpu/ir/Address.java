package mode13.cpu.ir;

import mode13.cpu.Seg;

/** A memory operand: the sum of two values, cut to 16 or 32 bits, in a segment. */
public record Address(Seg segment, Value base, Value index, int bits) {
  public Address(Seg segment, Value offset, int bits) {
    this(segment, offset, Value.ZERO, bits);
  }

  public Address plus(int bytes) {
    return new Address(segment, base, index.plus(bytes), bits);
  }
}
