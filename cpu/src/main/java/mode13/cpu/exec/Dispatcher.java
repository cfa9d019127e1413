package mode13.cpu.exec;

import mode13.cpu.Cpu;
import mode13.cpu.Engine;
import mode13.cpu.Meter;
import mode13.cpu.Seg;
import mode13.cpu.Segment;
import mode13.cpu.Tracing;
import mode13.cpu.jit.CompiledCode;

/** Takes the processor from block to block, and gives each to the engine that should run it. */
public final class Dispatcher {
  // How a block was reached. After an interrupt or a service it may be in the middle of another.
  private static final int RESUMED = 0;
  private static final int FROM_INTERPRETED = 1;
  private static final int FROM_COMPILED = 2;

  // In instructions. Slices are short while a compilation is due, so that it is used at once.
  private static final int MAX_SLICE = 1 << 20;
  private static final int BUSY_SLICE = 1 << 15;
  private static final int MIN_PROBE = 64;
  private static final int LONGEST_NEED = 400;

  private static final int YOUNG = Integer.getInteger("young", 4000);
  private static final int SAMPLE_MASK = 63;

  private final Cpu cpu;
  private final Segment cs;
  private final Jit jit;
  private final int threshold;
  private final Meter meter;
  private final BlockCache blocks;
  private final IdleDetector idle;
  private final Interpreter interpreter;
  private final Runnable interpretBlock = this::interpretBlock;

  /** The count at which a breakpoint last stopped the processor. */
  private long breakpointCount = -1;

  public Dispatcher(Cpu cpu, Engine engine) {
    this.cpu = cpu;
    meter = cpu.meter();
    blocks = new BlockCache(cpu);
    idle = new IdleDetector(cpu);
    interpreter = new Interpreter(cpu, idle);
    cs = cpu.segment(Seg.CS);
    jit = new Jit(cpu, blocks, engine);
    threshold = jit.threshold();
  }

  public BlockCache blocks() {
    return blocks;
  }

  public IdleDetector idle() {
    return idle;
  }

  public void setTracing(Tracing tracing) {
    blocks.setTracing(tracing);
  }

  public boolean isAtBreakpoint() {
    return breakpointCount == meter.count;
  }

  public void restored() {
    blocks.clear();
    idle.restart();
    breakpointCount = -1;
  }

  /** Runs at least one instruction unless a breakpoint is in the way, and stops by {@code end}. */
  public void run(long end) {
    jit.poll();
    if (meter.count >= idle.nextProbe() && end - meter.count > MIN_PROBE) {
      meter.deadline = end;
      idle.probe(interpretBlock);
      return;
    }
    long slice =
        Math.clamp(
            idle.nextProbe() - meter.count, MIN_PROBE, jit.isBusy() ? BUSY_SLICE : MAX_SLICE);
    meter.deadline = Math.min(end, meter.count + slice);
    int arrival = threshold == 1 ? FROM_COMPILED : RESUMED;
    do {
      Block block = blocks.current();
      Unit.Entry entry = block.entry;
      arrival =
          entry != null && meter.left() >= entry.need
              ? enter(block, entry)
              : interpret(block, arrival);
    } while (meter.count < meter.deadline);
  }

  private int enter(Block block, Unit.Entry entry) {
    Unit unit = entry.unit;
    // Short first runs make HotSpot compile the method whole, having seen its loops' exits taken.
    long budget =
        unit.uses < YOUNG
            ? Math.min(meter.left(), entry.need + (unit.uses++ * 61L & 1023))
            : meter.left();
    boolean legal = Integer.toUnsignedLong(cs.limit()) >= unit.codeLimit;
    jit.entered(block, entry);
    int exit = legal ? entry.code.run(entry.index, (int) budget) : CompiledCode.REFUSED;
    return exit == CompiledCode.JUMPED ? FROM_COMPILED : takeOver(block, unit, exit);
  }

  private int takeOver(Block block, Unit unit, int exit) {
    if (exit == CompiledCode.REFUSED) {
      jit.surprised(block, unit);
      block.runs++;
      return interpreter.run(block.first) ? FROM_INTERPRETED : RESUMED;
    }
    Unit.Resumption resumption = unit.resumptions[exit];
    meter.count -= resumption.unrun();
    if (!resumption.planned()) {
      jit.surprised(block, unit);
    }
    return interpreter.run(resumption.step()) ? FROM_INTERPRETED : RESUMED;
  }

  private int interpret(Block block, int arrival) {
    if (stopsAt(block)) {
      return RESUMED;
    }
    if ((++block.runs & SAMPLE_MASK) == 0) {
      block.sampleSegments(cpu);
    }
    // Code that a region covers still runs here around each event, and that must not look hot.
    boolean counts =
        block.coverage == 0
            ? arrival != RESUMED || threshold == 1
            : arrival == FROM_COMPILED && meter.left() > LONGEST_NEED;
    if (counts && block.entry == null && ++block.heat >= threshold) {
      jit.hot(block);
      if (block.entry != null && meter.left() >= block.entry.need) {
        return enter(block, block.entry);
      }
    }
    return interpreter.run(block.first) ? FROM_INTERPRETED : RESUMED;
  }

  private void interpretBlock() {
    Block block = blocks.current();
    if (!stopsAt(block)) {
      block.runs++;
      interpreter.run(block.first);
    }
  }

  private boolean stopsAt(Block block) {
    if (!block.breakpoint || isAtBreakpoint()) {
      return false;
    }
    breakpointCount = meter.count;
    cpu.endSlice();
    return true;
  }
}
