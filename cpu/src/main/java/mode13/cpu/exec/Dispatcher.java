package mode13.cpu.exec;

import mode13.cpu.Cpu;
import mode13.cpu.Engine;
import mode13.cpu.Meter;
import mode13.cpu.Tracing;

/** Takes the processor from block to block, and gives each to the engine that should run it. */
public final class Dispatcher {
  private final Cpu cpu;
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
    if (meter.count >= idle.nextProbe() && end - meter.count > 1) {
      meter.deadline = end;
      idle.probe(interpretBlock);
      return;
    }
    meter.deadline = Math.min(end, Math.max(idle.nextProbe(), meter.count + 1));
    do {
      interpretBlock();
    } while (meter.count < meter.deadline);
  }

  private void interpretBlock() {
    Block block = blocks.current();
    if (block.breakpoint && !isAtBreakpoint()) {
      breakpointCount = meter.count;
      cpu.endSlice();
    } else {
      interpreter.run(block.first);
    }
  }
}
