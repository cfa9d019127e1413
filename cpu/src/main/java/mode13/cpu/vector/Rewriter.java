package mode13.cpu.vector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mode13.cpu.ir.LaneOp;

/** Makes terms anew from other inputs, which simplifies them again with what is known of those. */
final class Rewriter {
  /**
   * How to deal the eight words of a PACKUSWB out to two values. The lane-wise work before it can
   * be done in any order, and in the right one an unpack with zero is only a mask.
   */
  enum Deal {
    AS_WRITTEN(0x7654_3210),
    MIDDLES_SWAPPED(0x7564_3120),
    EVEN_AND_ODD(0x7531_6420);

    private final int digits;

    Deal(int digits) {
      this.digits = digits;
    }

    int word(int index) {
      return digits >> 4 * index & 7;
    }
  }

  private final Terms terms;
  private final Deal deal;
  private final Map<Term, Term> done;
  private final Map<List<Object>, Term> dealt = new HashMap<>();

  /** An input that {@code inputs} does not replace stays as it is. */
  Rewriter(Terms terms, Map<Term, Term> inputs, Deal deal) {
    this.terms = terms;
    this.deal = deal;
    done = new HashMap<>(inputs);
  }

  void replace(Term input, Term with) {
    done.put(input, with);
  }

  Term rewrite(Term term) {
    Term result = done.get(term);
    if (result == null) {
      result =
          switch (term.kind) {
            case CONSTANT -> terms.constant(term.value);
            case INPUT -> terms.input(term.number(), term.limit, term.uniform);
            case BYTES -> picks(term);
            case LANES ->
                term.op == LaneOp.PACKUSWB
                    ? pack(rewrite(term.a()), rewrite(term.b()))
                    : terms.lanes(term.op, rewrite(term.a()), rewrite(term.b()));
          };
      done.put(term, result);
    }
    return result;
  }

  private Term picks(Term term) {
    Term[] sources = new Term[Long.BYTES];
    int[] places = new int[Long.BYTES];
    for (int i = 0; i < Long.BYTES; i++) {
      sources[i] = rewrite(term.operands.get(i));
      places[i] = term.place(i);
    }
    return terms.bytes(sources, places);
  }

  private Term pack(Term a, Term b) {
    Term[] sources = new Term[Long.BYTES];
    int[] places = new int[Long.BYTES];
    for (int first = 0; first < Long.BYTES; first += Limits.WORDS) {
      var from = new ArrayList<Term>();
      var at = new ArrayList<Integer>();
      for (int i = first; i < first + Limits.WORDS; i++) {
        from.add(deal.word(i) < Limits.WORDS ? a : b);
        at.add(deal.word(i) % Limits.WORDS);
      }
      Term words = words(from, at);
      Term clamped = terms.lanes(LaneOp.PCLAMPUB, words, words);
      for (int i = 0; i < Limits.WORDS; i++) {
        sources[deal.word(first + i)] = clamped;
        places[deal.word(first + i)] = 2 * i;
      }
    }
    return terms.bytes(sources, places);
  }

  /**
   * A word from each of four terms. Where one operation made them all, it picks from its operands.
   */
  private Term words(List<Term> from, List<Integer> at) {
    List<Object> key = List.of(from, at);
    Term result = dealt.get(key);
    if (result == null) {
      Term first = from.getFirst();
      result =
          areAlike(from)
              ? terms.lanes(
                  first.op,
                  words(operands(from, 0), at),
                  Terms.shiftsWords(first.op) ? first.b() : words(operands(from, 1), at))
              : pickWords(from, at);
      dealt.put(key, result);
    }
    return result;
  }

  private static boolean areAlike(List<Term> from) {
    Term first = from.getFirst();
    for (Term term : from) {
      if (!term.is(first.op) || Terms.shiftsWords(first.op) && term.b() != first.b()) {
        return false;
      }
    }
    return Terms.isWordwise(first.op);
  }

  private static List<Term> operands(List<Term> from, int index) {
    var operands = new ArrayList<Term>();
    for (Term term : from) {
      operands.add(term.operands.get(index));
    }
    return operands;
  }

  private Term pickWords(List<Term> from, List<Integer> at) {
    Term[] sources = new Term[Long.BYTES];
    int[] places = new int[Long.BYTES];
    for (int i = 0; i < Long.BYTES; i++) {
      sources[i] = from.get(i / 2);
      places[i] = 2 * at.get(i / 2) + i % 2;
    }
    return terms.bytes(sources, places);
  }
}
