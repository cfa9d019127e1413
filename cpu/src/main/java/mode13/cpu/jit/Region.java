package mode13.cpu.jit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mode13.cpu.Seg;
import mode13.cpu.ir.Helper.Effect;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Opcode;
import org.jspecify.annotations.Nullable;

/** Code to compile as one method: a graph of nodes, and the segments to treat as constant. */
public final class Region {
  /** In reverse postorder. */
  final List<Node> nodes = new ArrayList<>();

  private final List<Node> entries;
  private final Map<Seg, Window> windows;

  /** The head of each loop among {@code enterable} becomes an entry too, for after an interrupt. */
  public Region(List<Node> entries, Collection<Node> enterable, Map<Seg, Window> windows) {
    this.entries = new ArrayList<>(entries);
    this.windows = new EnumMap<>(Seg.class);
    arrange();
    for (Node node : nodes) {
      if (node.startsLoop && enterable.contains(node) && !this.entries.contains(node)) {
        this.entries.add(node);
      }
    }
    keepUsable(windows);
  }

  public List<Node> entries() {
    return entries;
  }

  public Map<Seg, Window> windows() {
    return windows;
  }

  /** The budget that compiled code must be given at an entry. */
  public int need(int entry) {
    return entries.get(entry).need;
  }

  public boolean hasLoop() {
    return nodes.stream().anyMatch(node -> node.startsLoop);
  }

  @Nullable Window window(Op op) {
    return windows.get(op.access().segment());
  }

  /** Puts the nodes in order and measures them. It must follow any change to the edges. */
  void arrange() {
    nodes.clear();
    var seen = new HashSet<Node>();
    for (Node entry : entries) {
      visit(entry, seen);
    }
    Collections.reverse(nodes);
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).order = i;
      nodes.get(i).startsLoop = false;
    }
    for (Node node : nodes.reversed()) {
      measure(node);
    }
  }

  private void visit(Node node, Set<Node> seen) {
    if (seen.add(node)) {
      for (Node successor : node.successors.values()) {
        visit(successor, seen);
      }
      nodes.add(node);
    }
  }

  private static void measure(Node node) {
    int further = 0;
    for (Node successor : node.successors.values()) {
      if (node.closesLoopTo(successor)) {
        successor.startsLoop = true;
      } else {
        further = Math.max(further, successor.need);
      }
    }
    node.need = node.instructions + further;
  }

  /** Keeps the windows of the segments that the region uses and never loads. */
  private void keepUsable(Map<Seg, Window> offered) {
    var loaded = new HashSet<Seg>();
    for (Node node : nodes) {
      for (Line line : node.lines) {
        Op op = line.op;
        if (op.code.accessesMemory() && offered.containsKey(op.access().segment())) {
          windows.put(op.access().segment(), offered.get(op.access().segment()));
        } else if (op.code == Opcode.CALL
            && op.call().effect() == Effect.SEGMENT
            && op.b.offset() != Seg.CS.ordinal()) {
          // A new CS does not count, as the region is left at once.
          loaded.add(Seg.of(op.b.offset()));
        }
      }
    }
    windows.keySet().removeAll(loaded);
  }

  @Override
  public String toString() {
    var text = new StringBuilder();
    for (Node node : nodes) {
      text.append("%X%s:%n".formatted(node.eip, entries.contains(node) ? " (entry)" : ""));
      node.lines.forEach(line -> text.append("  ").append(line.op).append('\n'));
    }
    return text.toString();
  }
}
