package mode13.cpu.jit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import mode13.cpu.Cpu;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Opcode;
import mode13.cpu.ir.Slot;
import mode13.cpu.vector.BulkLoop;
import mode13.cpu.vector.Path;
import mode13.cpu.vector.Refusal;
import org.jspecify.annotations.Nullable;

/** Finds a region's MMX loops, and puts a {@link BulkLoop} on every way into each. */
final class Vectoriser {
  private static final int MAX_NODES = 12;
  private static final String NO_MMX = "it has no MMX";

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
    var chains = new LinkedHashMap<Node, List<Node>>();
    for (Node node : region.nodes) {
      if (node.startsLoop) {
        List<Node> chain = chainThrough(node);
        if (chain.isEmpty()) {
          verdicts.put(node.eip, notVectorised(whyNoChain(node, region.nodes)));
        } else {
          chains.put(node, chain);
        }
      }
    }
    // An outer loop may start in the middle of the same chain.
    var byHead = new HashMap<Node, String>();
    chains.forEach(
        (node, chain) ->
            verdicts.put(
                node.eip, byHead.computeIfAbsent(chain.getFirst(), _ -> vectoriser.take(chain))));
    vectoriser.heads.forEach((loop, head) -> loop.leave(head.need));
    return verdicts;
  }

  private static String notVectorised(String reason) {
    return "not vectorised: ".concat(reason);
  }

  private static String whyNoChain(Node head, List<Node> nodes) {
    int end = nodes.size();
    while (!nodes.get(end - 1).successors.containsValue(head)) {
      end--;
    }
    if (!usesMmx(nodes.subList(head.order, end))) {
      return NO_MMX;
    }
    for (Node node : nodes.subList(head.order + 1, end)) {
      if (node.startsLoop) {
        return "it is not an innermost loop";
      }
    }
    return "it branches inside";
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
      return notVectorised(NO_MMX);
    }
    Node head = chain.getFirst();
    try {
      var loop = new BulkLoop(cpu, path(chain, head), turn(chain));
      enterThrough(Node.before(head, loop.entry(head.eip)), chain);
      heads.put(loop, head);
      return loop.verdict();
    } catch (Refusal e) {
      return notVectorised(requireNonNull(e.getMessage()));
    }
  }

  /** The shortest way from a loop's exit to its head again, if there is a short one. */
  private static @Nullable Path turn(List<Node> chain) {
    Node head = chain.getFirst();
    var ways = new ArrayDeque<List<Node>>(List.of(List.of(chain.getLast())));
    var seen = new HashSet<Node>();
    while (!ways.isEmpty() && ways.getFirst().size() < MAX_NODES) {
      List<Node> way = ways.removeFirst();
      for (Node next : way.getLast().successors.values()) {
        if (next == head && way.size() > 1) {
          return path(way.subList(1, way.size()), head);
        }
        if (next != head && (branches(next) == 0 || endsInItsBranch(next)) && seen.add(next)) {
          var longer = new ArrayList<>(way);
          longer.add(next);
          ways.add(longer);
        }
      }
    }
    return null;
  }

  private static Path path(List<Node> nodes, Node end) {
    var ops = new ArrayList<Op>();
    var taken = new HashSet<Op>();
    int instructions = 0;
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      Node next = i + 1 < nodes.size() ? nodes.get(i + 1) : end;
      for (Line line : node.lines) {
        Op op = line.op;
        // Copies of a node share their operations, but may go different ways.
        ops.add(new Op(op.code, op.d, op.a, op.b, op.flags, op.detail, op.site));
        if (isBranch(op) && node.successors.get(op.d.offset()) == next) {
          taken.add(ops.getLast());
        }
      }
      instructions += node.instructions;
    }
    return new Path(ops, taken, instructions);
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
