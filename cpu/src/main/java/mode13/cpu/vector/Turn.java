package mode13.cpu.vector;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import mode13.cpu.ir.Slot;
import mode13.cpu.vector.KernelWriter.Frame;
import mode13.cpu.vector.Rewriter.Deal;

/**
 * The code that leads from the end of one row to the start of the next, as a function on values:
 * the registers by slot, then the variables that it keeps in memory, then the operands of its
 * tests.
 *
 * <p>The function is linear as long as the values in {@link #frozen} stay the same.
 */
final class Turn {
  private static final int MAX_VALUES = 2 * Slot.COUNT;

  final int instructions;
  final long[] values = new long[MAX_VALUES];
  final List<Stream> variables = new ArrayList<>();
  final List<Condition> conditions = new ArrayList<>();

  /** All ones in each byte of a value that it changes. */
  final long[] changed = new long[MAX_VALUES];

  /** The values that it depends on. */
  final BitSet read = new BitSet();

  final BitSet frozen = new BitSet();

  private final Loop row;
  private final Terms terms = new Terms();
  private final Rewriter rewriter = new Rewriter(terms, Map.of(), Deal.AS_WRITTEN);
  private final Map<Integer, Term> results = new TreeMap<>();
  private final Kernel kernel;

  Turn(Loop row, Path path) throws Refusal {
    this.row = row;
    instructions = path.instructions();
    var body = new Body(path);
    if (body.countsUp || Slot.COUNT + body.accesses.size() + 2 * body.tests.size() > MAX_VALUES) {
      throw tooMuch();
    }
    for (Body.Access access : body.accesses) {
      follow(access);
    }
    var inductions = new Inductions(body);
    for (int slot = 0; slot < Slot.COUNT; slot++) {
      if (inductions.changed(slot) != 0) {
        define(slot, rewriter.rewrite(body.after(slot)), inductions.changed(slot));
      }
    }
    for (Body.Test test : body.tests) {
      define(operand(conditions.size()), rewriter.rewrite(test.a()), Term.mask(test.bits() / 8));
      define(
          operand(conditions.size()) + 1, rewriter.rewrite(test.b()), Term.mask(test.bits() / 8));
      conditions.add(new Condition(test));
    }
    for (int value : results.keySet()) {
      examine(value);
    }
    kernel = compile();
  }

  static int variable(int index) {
    return Slot.COUNT + index;
  }

  /** The first of a test's two operands. */
  int operand(int test) {
    return variable(variables.size()) + 2 * test;
  }

  void apply() {
    kernel.run(1);
  }

  /** Whether a value wraps around at fewer bits than a sum that it is part of. */
  boolean isNarrower(int value, int bits) {
    long inRow = row.inductions.changed(value);
    return inRow != 0 && Term.bits(inRow) < bits
        || changed[value] != 0 && Term.bits(changed[value]) < bits;
  }

  private static Refusal tooMuch() {
    return new Refusal("it does too much between rows");
  }

  private void define(int value, Term result, long bytes) {
    results.put(value, result);
    changed[value] = bytes;
  }

  private void follow(Body.Access access) throws Refusal {
    int size = access.operand().size();
    int value = variable(variableOf(access).index);
    if (access.stores()) {
      define(value, terms.field(rewriter.rewrite(access.value()), 0, 8 * size), Term.mask(size));
    } else {
      rewriter.replace(
          access.value(), results.getOrDefault(value, terms.input(value, Term.mask(size), false)));
    }
  }

  private Stream variableOf(Body.Access access) throws Refusal {
    Linear offset = Linear.of(rewriter.rewrite(access.offset()), access.operand().addressBits());
    if (offset == null) {
      throw tooMuch();
    }
    for (int input : offset.inputs) {
      if (input >= Slot.REGISTERS || row.inductions.changed(input) != 0) {
        throw tooMuch();
      }
      read.set(input);
      frozen.set(input);
    }
    int index = 0;
    while (index < variables.size() && !variables.get(index).isExactly(access.operand(), offset)) {
      index++;
    }
    if (index == variables.size()) {
      variables.add(new Stream(index, access.operand(), offset, 0));
    }
    variables.get(index).add(access, offset, 0);
    return variables.get(index);
  }

  private void examine(int value) throws Refusal {
    Term result = requireNonNull(results.get(value));
    int bits = Term.bits(changed[value]);
    Linear sum = bits > Integer.SIZE ? null : Linear.of(result, bits);
    var demand = new Demand();
    demand.add(result, changed[value]);
    for (Term input : demand.inputs()) {
      int number = input.number();
      boolean scratch =
          !row.inductions.counts(number)
              && (demand.of(input) & row.inductions.changed(number)) != 0;
      if (scratch || number == Body.UNKNOWN) {
        throw tooMuch();
      }
      read.set(number);
      if (sum == null || isNarrower(number, bits)) {
        frozen.set(number);
      }
    }
    if (row.carried.contains(value)) {
      throw tooMuch();
    }
  }

  private Kernel compile() throws Refusal {
    var work = Simplified.cheapest(List.copyOf(results.values()), List.of());
    var next = new TreeMap<Integer, Expr>();
    for (Map.Entry<Integer, Term> result : results.entrySet()) {
      next.put(result.getKey(), work.of(result.getValue()));
    }
    Kernel compiled = KernelWriter.scalar(new Frame(new byte[0], 0, values), List.of(), next);
    if (compiled == null) {
      throw tooMuch();
    }
    return compiled;
  }
}
