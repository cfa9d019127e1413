package mode13.debugger.inspect;

import java.util.OptionalInt;
import mode13.cpu.Seg;
import mode13.debugger.Refusal;
import mode13.debugger.Symbols.Label;

/** An expression in NASM's spelling. Evaluating one has no effect on the machine. */
public sealed interface Expression {
  Value evaluate(Debuggee debuggee);

  record Constant(long number) implements Expression {
    @Override
    public Value evaluate(Debuggee debuggee) {
      return Value.of(number, 0);
    }
  }

  /** It is looked up each time, as a program may move itself. */
  record Named(String name) implements Expression {
    @Override
    public Value evaluate(Debuggee debuggee) {
      Label label = debuggee.symbols().label(name);
      if (label == null) {
        throw new Refusal(name + " is not in memory now.");
      }
      return new Value(
          Integer.toUnsignedLong(label.offset()),
          debuggee.wordSize(),
          OptionalInt.of(label.base()),
          label);
    }
  }

  record InRegister(Register register) implements Expression {
    @Override
    public Value evaluate(Debuggee debuggee) {
      Seg seg = register.isSegment() ? null : register.segment();
      OptionalInt base = seg == null ? OptionalInt.empty() : OptionalInt.of(debuggee.base(seg));
      return new Value(register.read(debuggee.cpu()), register.bytes(), base, null);
    }
  }

  /**
   * Square brackets.
   *
   * @param size 0 if none was given
   */
  record InMemory(Expression address, int size) implements Expression {
    @Override
    public Value evaluate(Debuggee debuggee) {
      Value at = address.evaluate(debuggee);
      int bytes = bytes(debuggee, at);
      return Value.of(debuggee.peek(debuggee.linear(at, Seg.DS), bytes), bytes);
    }

    public int bytes(Debuggee debuggee, Value at) {
      if (size != 0) {
        return size;
      }
      return at.unit() == 0 || at.unit() > Long.BYTES ? debuggee.wordSize() : at.unit();
    }
  }

  record Far(Expression segment, Expression offset) implements Expression {
    @Override
    public Value evaluate(Debuggee debuggee) {
      Seg seg =
          segment instanceof InRegister(var register) && register.isSegment()
              ? register.segment()
              : null;
      int base =
          seg == null
              ? debuggee.baseOf((int) segment.evaluate(debuggee).number())
              : debuggee.base(seg);
      Value value = offset.evaluate(debuggee);
      return new Value(
          value.number(), Math.max(value.bytes(), 2), OptionalInt.of(base), value.label());
    }
  }

  record Unary(String operator, Expression operand) implements Expression {
    @Override
    public Value evaluate(Debuggee debuggee) {
      Value value = operand.evaluate(debuggee);
      return switch (operator) {
        case "-" -> Value.of(-value.number(), value.bytes());
        case "~" -> Value.of(~value.number() & Value.mask(value.bytes()), value.bytes());
        case "!" -> Value.of(value.number() == 0 ? 1 : 0, 0);
        default -> value;
      };
    }
  }

  record Binary(Operator operator, Expression left, Expression right) implements Expression {
    @Override
    public Value evaluate(Debuggee debuggee) {
      Value first = left.evaluate(debuggee);
      return operator.isDecidedBy(first)
          ? operator.apply(first, first)
          : operator.apply(first, right.evaluate(debuggee));
    }
  }
}
