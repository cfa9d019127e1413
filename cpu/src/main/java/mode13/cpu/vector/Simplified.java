package mode13.cpu.vector;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mode13.cpu.ir.LaneOp;
import mode13.cpu.vector.Rewriter.Deal;

/**
 * Some results of a loop's body as arithmetic on longs, given what is assumed of its invariants.
 */
final class Simplified {
  private final Map<Term, Expr> results = new HashMap<>();
  private final Set<Expr> used = new HashSet<>();
  private final Set<Integer> inputs = new HashSet<>();

  Simplified(List<Term> wanted, List<Assumption> assumptions, Deal deal, Formulas formulas) {
    var terms = new Terms();
    var known = new HashMap<Term, Term>();
    for (Assumption assumption : assumptions) {
      known.put(assumption.input, assumption.term(terms));
    }
    var rewriter = new Rewriter(terms, known, deal);
    var lowering = new Lowering(terms, formulas);
    for (Term term : wanted) {
      Expr result = lowering.lower(rewriter.rewrite(term));
      results.put(term, result);
      use(result);
    }
  }

  static Simplified cheapest(List<Term> wanted, List<Assumption> assumptions) {
    var demand = new Demand();
    for (Term term : wanted) {
      demand.add(term, -1);
    }
    var formulas = new Formulas();
    var best = new Simplified(wanted, assumptions, Deal.AS_WRITTEN, formulas);
    if (demand.includes(LaneOp.PACKUSWB)) {
      for (Deal deal : List.of(Deal.MIDDLES_SWAPPED, Deal.EVEN_AND_ODD)) {
        var other = new Simplified(wanted, assumptions, deal, formulas);
        best = other.cost() < best.cost() ? other : best;
      }
    }
    return best;
  }

  Expr of(Term term) {
    return requireNonNull(results.get(term));
  }

  /** How many operations it takes. */
  int cost() {
    return used.size();
  }

  boolean reads(int input) {
    return inputs.contains(input);
  }

  private void use(Expr expr) {
    if (expr.operator == Expr.Operator.INPUT) {
      inputs.add((int) expr.value);
    } else if (!expr.isConstant() && used.add(expr)) {
      use(expr.a());
      use(expr.b());
    }
  }
}
