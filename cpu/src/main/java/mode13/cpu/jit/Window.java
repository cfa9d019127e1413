package mode13.cpu.jit;

import mode13.cpu.Segment;
import mode13.cpu.SegmentWindow;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Value;

/** A segment's base and window, as constants that compiled code relies on behind a guard. */
public record Window(int base, int start, int readSpan, int writeSpan) {
  public static Window of(Segment segment) {
    SegmentWindow now = segment.window();
    return new Window(now.base, now.start, now.readSpan, now.writeSpan);
  }

  int span(boolean write) {
    return write ? writeSpan : readSpan;
  }

  /** Whether the access is inside the window whatever its registers hold. */
  boolean alwaysHolds(Op op, boolean write) {
    int mask = Value.mask(op.access().addressBits());
    boolean fixed = op.a.isConstant() && op.b.isConstant();
    int first = base + (fixed ? op.a.offset() + op.b.offset() & mask : 0);
    int size = op.access().size() + (fixed ? 0 : mask);
    return (fixed || mask > 0) && SegmentWindow.holds(first, size, start, span(write));
  }
}
