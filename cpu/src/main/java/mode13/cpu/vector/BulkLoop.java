package mode13.cpu.vector;

import static mode13.cpu.ir.Value.ZERO;
import static mode13.cpu.ir.Value.constant;

import java.util.ArrayList;
import java.util.List;
import mode13.cpu.Cpu;
import mode13.cpu.Meter;
import mode13.cpu.ir.Builder;
import mode13.cpu.ir.Helper;
import mode13.cpu.ir.Helper.Effect;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Site;
import mode13.cpu.ir.Slot;
import mode13.cpu.jit.RawMemory;
import mode13.cpu.vector.KernelWriter.Frame;
import mode13.cpu.vector.Stream.Cell;
import org.jspecify.annotations.Nullable;

/**
 * Runs many iterations of an MMX loop at once, when the loop is entered.
 *
 * <p>It takes only iterations that cannot fault, meet a device or code, end the loop or pass the
 * next event. It leaves one more that is as safe to the ordinary code, which gives the flags and
 * the scratch registers their values before anything can see them.
 *
 * <p>Kernels are made when first needed, for the invariants seen so far.
 */
public final class BulkLoop implements Helper.Action {
  /** The ordinary code runs about this many instructions in the time that it takes to start. */
  private static final int BREAK_EVEN = Integer.getInteger("even", 250);

  private static final int MIN_ITERATIONS = 3;
  private static final int MIN_REACH = 8;

  /** Beyond this many operations, analysis takes longer than it can save. */
  private static final int MAX_OPS = 600;

  private final Loop loop;
  private final Site site;
  private final int head;
  private final int instructions;
  private final int minimum;
  private final long registers;
  private final Frame frame;
  private final Stream[] streams;
  private final Dependences dependences;
  private final List<Reduction> reductions = new ArrayList<>();
  private final List<Assumption> assumptions = new ArrayList<>();

  /** Why its iterations cannot run side by side, if they cannot. */
  private final @Nullable String obstacle;

  private int reserve;
  private @Nullable Strips strips;
  private @Nullable Sequence sequence;

  /** The operations are one iteration's, from the head to the branch that goes round again. */
  public BulkLoop(Cpu cpu, List<Op> ops, int head, int instructions) throws Refusal {
    if (ops.size() > MAX_OPS) {
      throw new Refusal("it is too long");
    }
    this.head = head;
    this.instructions = instructions;
    site = ops.getFirst().site;
    loop = new Loop(new Body(ops, head));
    minimum = Math.max(MIN_ITERATIONS, BREAK_EVEN / instructions);
    registers = loop.slots();
    frame = new Frame(cpu.memory().plainBytes(), loop);
    streams = loop.streams.toArray(new Stream[0]);
    dependences = new Dependences(loop.cells);
    for (Term input : loop.invariants) {
      assumptions.add(new Assumption(input));
    }
    obstacle = findObstacle();
  }

  public String verdict() {
    return obstacle == null ? "vectorised" : "not vectorised, but simplified: ".concat(obstacle);
  }

  /** The operations that go before the loop. One that is about to end is not worth the call. */
  public List<Op> entry() {
    var ir = new Builder();
    ir.begin(site);
    loop.exit.branchIfWithin(minimum, ir, head);
    ir.run(Effect.CONTROL, registers, this, ZERO, ZERO);
    ir.jump(constant(head));
    return ir.ops();
  }

  /** Sets how much of the budget the ordinary code needs before it will start an iteration. */
  public void leave(int budget) {
    reserve = budget;
  }

  @Override
  public void call(Cpu cpu, int unusedA, int unusedB) {
    if (loop.body.countsUp && cpu.slots()[Slot.DIRECTION] < 0 || !readInputs(cpu)) {
      return;
    }
    Meter meter = cpu.meter();
    int budget = (int) (Math.min(meter.deadline, meter.end) - meter.count) - reserve;
    int iterations =
        safeIterations(cpu, loop.exit.rounds(frame.inputs, budget / instructions) + 1) - 1;
    if (iterations > 0 && run(iterations)) {
      loop.inductions.advance(cpu.slots(), iterations);
      writeCarried(cpu);
      cpu.charge((long) iterations * instructions);
      meter.vectorised += (long) iterations * instructions;
    }
  }

  private @Nullable String findObstacle() {
    for (int slot : loop.carried) {
      Reduction reduction = Reduction.of(loop, slot);
      if (reduction == null) {
        return "each iteration uses a register that the one before has changed";
      }
      reductions.add(reduction);
    }
    if (dependences.staticReach < MIN_REACH) {
      return "it reads or writes again what it has just written";
    }
    return RawMemory.DIRECT ? null : "the JVM was started without mode13's options";
  }

  /** Returns false if an invariant is not in plain memory. */
  private boolean readInputs(Cpu cpu) {
    for (long rest = registers; rest != 0; rest &= rest - 1) {
      int slot = Long.numberOfTrailingZeros(rest);
      frame.inputs[slot] =
          slot < Slot.FIRST_WIDE
              ? Integer.toUnsignedLong(cpu.slots()[slot])
              : cpu.wideSlots()[slot - Slot.FIRST_WIDE];
    }
    for (Stream stream : streams) {
      if (stream.isInvariant()) {
        if (stream.locate(cpu, frame.inputs, 1) == 0) {
          return false;
        }
        for (int i = 0; i < stream.cells.size(); i++) {
          Cell cell = stream.cells.get(i);
          frame.inputs[cell.value().number()] =
              Strips.read(frame.memory, cell.address(), cell.size());
        }
      }
    }
    return true;
  }

  /**
   * How many of the wanted iterations touch only plain memory and change no invariant; 0 if too
   * few.
   */
  private int safeIterations(Cpu cpu, int wanted) {
    int count = wanted;
    for (int i = 0; i < streams.length && count >= minimum; i++) {
      count = streams[i].isInvariant() ? count : streams[i].locate(cpu, frame.inputs, count);
    }
    if (count < minimum) {
      return 0;
    }
    for (Stream stream : streams) {
      if (stream.written && !mayWrite(cpu, stream, count)) {
        return 0;
      }
    }
    return count;
  }

  private boolean mayWrite(Cpu cpu, Stream written, int iterations) {
    for (Stream other : streams) {
      if (other.isInvariant() && written.meets(other, iterations)) {
        return false;
      }
    }
    return cpu.memory().isPlainForWriting(written.start(iterations), written.length(iterations));
  }

  private boolean run(int iterations) {
    checkAssumptions();
    int reach = obstacle == null ? dependences.reach(iterations) : 0;
    if (reach >= MIN_REACH) {
      strips = strips == null ? new Strips(loop, reductions, frame, assumptions) : strips;
      if (strips.run(iterations, reach)) {
        return true;
      }
    }
    sequence = sequence == null ? new Sequence(loop, frame, assumptions) : sequence;
    return sequence.run(iterations);
  }

  private void checkAssumptions() {
    for (int i = 0; i < assumptions.size(); i++) {
      Assumption assumption = assumptions.get(i);
      long value = frame.inputs[assumption.input.number()];
      if (!assumption.holds(value)) {
        assumption.admit(value);
        strips = null;
        sequence = null;
      }
    }
  }

  private void writeCarried(Cpu cpu) {
    for (int i = 0; i < loop.carried.size(); i++) {
      int slot = loop.carried.get(i);
      if (slot < Slot.FIRST_WIDE) {
        cpu.slots()[slot] = (int) frame.inputs[slot];
      } else {
        cpu.wideSlots()[slot - Slot.FIRST_WIDE] = frame.inputs[slot];
      }
    }
  }
}
