package mode13.cpu.vector.kernel;

import java.util.ArrayList;
import java.util.List;
import mode13.cpu.Unchecked;
import mode13.cpu.jit.bytecode.JitOptions;
import mode13.cpu.vector.loop.Dependences;
import mode13.cpu.vector.loop.LoopAnalysis;
import mode13.cpu.vector.loop.NotVectorisableException;
import mode13.cpu.vector.pack.StepPlan;
import mode13.cpu.vector.term.LaneTerm;
import org.jspecify.annotations.Nullable;

/**
 * A loop's kernels. Each is made when first needed, and relies on the invariants that have so far
 * been zero, such as the one that bytes are unpacked with.
 */
public final class KernelCache {
  /** The intrinsics are the JDK's own business, and may change in any release. */
  static final boolean HAS_INTRINSICS =
      Unchecked.AVAILABLE
          && Runtime.version().feature() == 25
          && Object.class
              .getModule()
              .isExported("jdk.internal.vm.vector", KernelCache.class.getModule());

  private static final int MAX_WAIT_MILLIS = 40;

  /** The making of a vector kernel, perhaps on another thread. Then one of its fields is set. */
  private final class Attempt implements Runnable {
    private final List<LaneTerm> assumed = List.of(zeros);
    volatile @Nullable VectorKernel kernel;
    volatile @Nullable String failure;
    @Nullable ArmReplay replay;
    private final int size;

    Attempt(int size) {
      this.size = size;
    }

    @Override
    public void run() {
      try {
        if (!HAS_INTRINSICS) {
          throw new NotVectorisableException("that takes Java 25, started with mode13's options");
        }
        var made = new VectorKernel(loop, assumed, size, options);
        replay = loop.arms.isEmpty() ? null : new ArmReplay(loop, options);
        if (options.boundsChecks() == null && !made.prime(loop) && !eager) {
          throw new NotVectorisableException("the JVM did not compile its vectors");
        }
        kernel = made;
      } catch (NotVectorisableException e) {
        failure = e.getMessage();
      } catch (RuntimeException | LinkageError e) {
        // A fault in making it fails the engines that are for testing, but costs a user only speed.
        if (eager) {
          throw e;
        }
        failure = e.toString();
      }
    }
  }

  public final LoopAnalysis loop;
  public final byte[] memory;

  /** Where kernels find the inputs, and leave their results. */
  public final long[] inputs;

  /** Where they find each stream's address and pitch. */
  public final int[] places;

  private final JitOptions options;
  private final boolean eager;

  private LaneTerm[] zeros;
  private @Nullable Attempt vectors;

  /** Why the last run was not on vectors. */
  private @Nullable String obstacle = "it has not run for long at a time in plain memory";

  /** Unless {@code eager}, vector kernels are made on another thread, and used once compiled. */
  public KernelCache(LoopAnalysis loop, byte[] memory, JitOptions options, boolean eager) {
    this.loop = loop;
    this.memory = memory;
    inputs = new long[loop.body.inputs()];
    this.options = options;
    this.eager = eager;

    places = new int[2 * loop.streams.size()];
    zeros = loop.invariants.toArray(new LaneTerm[0]);
  }

  /** What has become of the loop so far, for its author. */
  public String verdict() {
    String failure = vectors == null ? null : vectors.failure;
    var _ = failure == null ? 0 : refuse(failure);
    return obstacle == null ? "vectorised" : "not vectorised: ".concat(obstacle);
  }

  /** Whether no kernel can run, for now or for good. */
  public boolean isUnavailable() {
    Attempt attempt = vectors;
    return attempt != null && attempt.kernel == null;
  }

  /**
   * Runs rows of iterations, at most {@code reach} side by side, on streams that are {@code margin}
   * bytes from the ends of memory. Returns how many iterations each row got, which for several rows
   * is all or none.
   */
  public int run(int count, int rows, int reach, int margin) {
    Attempt attempt = attempt(count, rows);
    VectorKernel made = attempt.kernel;
    if (made == null) {
      return refuse("the run ended while its vectors were being compiled");
    }
    int fitting = made.hasState ? count & -made.iterations : count;
    if (reach < (attempt.replay == null ? made.iterations : Dependences.ANY)) {
      return refuse("what it reads overlaps what it writes");
    }
    if (fitting < (rows == 1 ? 1 : count) || margin < made.margin) {
      return refuse("its rows are too short, or at the edge of memory");
    }
    if (attempt.replay != null) {
      attempt.replay.run(memory, places, inputs, fitting, rows);
    }
    var _ = made.kernel.run(memory, places, inputs, fitting, rows);
    obstacle = null;
    return fitting;
  }

  private Attempt attempt(int count, int rows) {
    for (LaneTerm zero : zeros) {
      if (inputs[zero.number()] != 0) {
        var still = new ArrayList<>(List.of(zeros));
        still.removeIf(input -> inputs[input.number()] != 0);
        zeros = still.toArray(new LaneTerm[0]);
        vectors = null;

        break;
      }
    }
    Attempt attempt = vectors;
    if (attempt == null) {
      // A rectangle's rows may fit in vectors of half the size, which touch fewer cache lines.
      int half = HostVectors.SIZE / 2;
      boolean narrow =
          rows > 1 && half >= HostVectors.LEAST_WIDE && count <= StepPlan.iterations(loop, half);
      attempt = new Attempt(narrow ? half : HostVectors.SIZE);
      vectors = attempt;
      if (eager) {
        attempt.run();
      } else {
        start(attempt);
      }
    }
    return attempt;
  }

  /**
   * An MMX loop gets next to nowhere in code that is not optimised yet, and would take a core from
   * the compilers.
   */
  private void start(Attempt attempt) {
    Thread maker = Thread.ofPlatform().name("mode13-vectors").daemon().start(attempt);
    try {
      if (loop.body.usesMmx) {
        maker.join(MAX_WAIT_MILLIS);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** One run on vectors is enough to call the loop vectorised. */
  private int refuse(String reason) {
    obstacle = obstacle == null ? null : reason;
    return 0;
  }
}
