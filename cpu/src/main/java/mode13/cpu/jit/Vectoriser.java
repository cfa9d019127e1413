package mode13.cpu.jit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import mode13.cpu.Cpu;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Opcode;
import mode13.cpu.ir.Slot;
import mode13.cpu.vector.BulkLoop;
import mode13.cpu.vector.Refusal;

/** Finds a region's MMX loops, and puts a {@link BulkLoop} on every way into each. */
final class Vectoriser {
  private static final int MAX_NODES = 12;

  private final Cpu cpu;
  private final Region region;
  private final Map<BulkLoop, Node> heads = new HashMap<>();

  private Vectoriser(Cpu cpu, Region region) {
    this.cpu = cpu;
    this.region = region;
  }

  /** Returns the verdict on each loop, by the EIP of its head. */
  static Map<Integer, String> apply(Cpu cpu, Region region) {
    var vectoriser = new Vectoriser(cpu, region);
    var verdicts = new TreeMap<Integer, String>();
    var chains = new HashMap<Node, List<Node>>();
    boolean anyMmx = usesMmx(region.nodes);
    for (Node node : region.nodes) {
      if (node.startsLoop) {
        List<Node> chain = anyMmx ? chainThrough(node) : List.of();
        verdicts.put(node.eip, notVectorised(anyMmx ? "it branches inside" : "it has no MMX"));
        if (!chain.isEmpty()) {
          chains.put(node, chain);
        }
      }
    }
    chains.forEach((node, chain) -> verdicts.put(node.eip, vectoriser.take(chain)));
    vectoriser.heads.forEach((loop, head) -> loop.leave(head.need));
    return verdicts;
  }

  private static String notVectorised(String reason) {
    return "not vectorised: ".concat(reason);
  }

  /** The nodes of a loop with only one branch, which comes last; empty if there is no such loop. */
  private static List<Node> chainThrough(Node node) {
    List<Node> toBranch = runFrom(node);
    Node last = toBranch.getLast();
    for (Node head : last.successors.values()) {
      List<Node> chain = runFrom(head);
      if (chain.getLast() == last
          && chain.contains(node)
          && last.successors.get(head.eip) == head
          && endsInItsBranch(last)) {
        return chain;
      }
    }
    return List.of();
  }

  /** Follows jumps as far as the first branch. */
  private static List<Node> runFrom(Node first) {
    var run = new ArrayList<>(List.of(first));
    while (run.size() < MAX_NODES
        && branches(run.getLast()) == 0
        && run.getLast().successors.size() == 1) {
      run.addAll(run.getLast().successors.values());
    }
    return run;
  }

  private static boolean endsInItsBranch(Node node) {
    return branches(node) == 1 && isBranch(node.lines.get(node.lines.size() - 2).op);
  }

  private static boolean isBranch(Op op) {
    return op.code == Opcode.BRANCH || op.code == Opcode.BRANCH_FLAGS;
  }

  private static int branches(Node node) {
    int count = 0;
    for (Line line : node.lines) {
      count += isBranch(line.op) ? 1 : 0;
    }
    return count;
  }

  private static boolean usesMmx(List<Node> nodes) {
    for (Node node : nodes) {
      for (Line line : node.lines) {
        if ((line.op.d.slots() & Slot.MMX) != 0) {
          return true;
        }
      }
    }
    return false;
  }

  private String take(List<Node> chain) {
    if (!usesMmx(chain)) {
      return notVectorised("it has no MMX");
    }
    var ops = new ArrayList<Op>();
    int instructions = 0;
    for (Node node : chain) {
      node.lines.forEach(line -> ops.add(line.op));
      instructions += node.instructions;
    }
    Node head = chain.getFirst();
    try {
      var loop = new BulkLoop(cpu, ops, head.eip, instructions);
      enterThrough(Node.before(head, loop.entry()), chain);
      heads.put(loop, head);
      return loop.verdict();
    } catch (Refusal e) {
      return notVectorised(requireNonNull(e.getMessage()));
    }
  }

  /** A way into the middle of the loop goes through a copy of the rest of that iteration. */
  private void enterThrough(Node entrance, List<Node> chain) {
    var detours = new HashMap<Node, Node>();
    detours.put(chain.getFirst(), entrance);
    var outside = new ArrayList<>(region.nodes);
    outside.removeAll(chain);
    for (Node node : chain.subList(1, chain.size())) {
      outside.add(node.copy());
      detours.put(node, outside.getLast());
    }
    for (Node node : outside) {
      node.successors.replaceAll((_, successor) -> detours.getOrDefault(successor, successor));
    }
    region.entries().replaceAll(entry -> detours.getOrDefault(entry, entry));
    region.arrange();
  }
}
