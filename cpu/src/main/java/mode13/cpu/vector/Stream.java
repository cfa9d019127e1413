package mode13.cpu.vector;

import java.util.ArrayList;
import java.util.List;
import mode13.cpu.Cpu;
import mode13.cpu.SegmentWindow;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Value;

/** The loads and stores that lie close together and move as one, and where they are now. */
final class Stream {
  /** Accesses further apart than this may be in different buffers. */
  private static final int NEAR = 128;

  /** One load or store. Its value is an input or what is stored; {@code order} is the program's. */
  record Cell(Stream stream, int displacement, int size, Term value, boolean stores, int order) {
    int address() {
      return stream.address + displacement;
    }
  }

  final int index;
  final int stride;
  final List<Cell> cells = new ArrayList<>();
  boolean written;

  /** The linear address of displacement 0 in the next iteration. */
  int address;

  private final Op.Access operand;
  private final Linear offset;

  // The displacements that it covers.
  private int low;
  private int high;

  Stream(int index, Op.Access operand, Linear offset, int stride) {
    this.index = index;
    this.operand = operand;
    this.offset = offset;
    this.stride = stride;
  }

  boolean takes(Op.Access other, Linear otherOffset) {
    return other.segment() == operand.segment()
        && otherOffset.differsByConstant(offset)
        && Math.abs((long) displacement(otherOffset)) <= NEAR;
  }

  Cell add(Body.Access access, Linear at, int order) {
    var cell =
        new Cell(
            this,
            displacement(at),
            access.operand().size(),
            access.value(),
            access.stores(),
            order);
    cells.add(cell);
    written |= cell.stores;
    low = Math.min(low, cell.displacement);
    high = Math.max(high, cell.displacement + cell.size);
    return cell;
  }

  boolean isInvariant() {
    return stride == 0 && !written;
  }

  /**
   * Finds the address. Returns for how many iterations, up to {@code most}, every access is legal
   * and meets plain memory.
   */
  int locate(Cpu cpu, long[] inputs, int most) {
    SegmentWindow window = cpu.segment(operand.segment()).window();
    int first = offset.evaluate(inputs) + low & Value.mask(offset.bits);
    address = window.base + first - low;
    long below = (long) (address + low) - window.start;
    long above = (written ? window.writeSpan : window.readSpan) - below - (high - low);
    if (offset.bits < Integer.SIZE) {
      below = Math.min(below, first);
      above = Math.min(above, (1L << offset.bits) - first - (high - low));
    }
    if (below < 0 || above < 0) {
      return 0;
    }
    long room = stride < 0 ? below : above;
    long pace = Math.abs((long) stride);
    return room >= pace * (most - 1) ? most : (int) (room / pace) + 1;
  }

  /** The lowest address of so many iterations. */
  int start(int iterations) {
    return address + low + Math.min(stride, 0) * (iterations - 1);
  }

  int length(int iterations) {
    return high - low + Math.abs(stride) * (iterations - 1);
  }

  boolean meets(Stream other, int iterations) {
    int distance = other.start(iterations) - start(iterations);
    return distance < length(iterations) && -distance < other.length(iterations);
  }

  private int displacement(Linear other) {
    return offset.cut(other.constant - offset.constant);
  }
}
