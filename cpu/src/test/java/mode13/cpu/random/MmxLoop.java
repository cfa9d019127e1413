package mode13.cpu.random;

import static mode13.cpu.random.Code.AX;
import static mode13.cpu.random.Code.BX;
import static mode13.cpu.random.Code.CX;
import static mode13.cpu.random.Code.DI;
import static mode13.cpu.random.Code.DX;
import static mode13.cpu.random.Code.SI;

/**
 * Writes a counted MMX loop of the kind that the vectoriser looks for, with what must stop it now
 * and then: overlap, odd alignment, the end of a segment, and values carried between iterations.
 */
final class MmxLoop {
  private enum Shape {
    LOOP,
    COUNTER,
    POINTER,
    TESTED_AT_TOP,
    INDEX_TO_ZERO
  }

  private static final int ZERO = 7;
  private static final int INVARIANT = 6;
  private static final int CONSTANTS = 0x3000;

  private final Code code;
  private final Instructions instructions;
  private final Shape shape;
  private final int width;
  private final int stride;
  private final int iterations;
  private final int destinationPrefix;

  /** MM0 up to this one have been given values in the body. */
  private int defined;

  MmxLoop(Code code, Instructions instructions) {
    this.code = code;
    this.instructions = instructions;
    shape = Shape.values()[code.below(Shape.values().length)];
    width = code.pick(4, 8, 8);
    stride = width * code.pick(1, 1, 1, 1, 2, -1);
    iterations = 1 + code.below(code.pick(10, 70, 700));
    destinationPrefix = code.pick(Code.DS_PREFIX, Code.ES_PREFIX);
  }

  void write() {
    int source = code.oneIn(5) ? instructions.address() : 0x1000 + code.below(0x1000);
    int destination =
        switch (code.below(6)) {
          case 0 -> source;
          case 1 -> source + code.below(49) - 24;
          case 2 -> code.pick(0x10000, Bench.SHORT_LIMIT, CONSTANTS) - code.below(8 * iterations);
          default -> 0x6000 + code.below(64);
        };
    int length = stride * iterations;
    int bias = shape == Shape.INDEX_TO_ZERO ? length : 0;
    code.emit(0x50 + CX);
    code.statement(() -> loop(source + bias, destination + bias, length));
    code.emit(0x58 + CX);
  }

  private void loop(int source, int destination, int length) {
    code.load(SI, source);
    code.load(DI, destination);
    code.load(BX, -length);
    code.load(CX, iterations);
    code.opcode(0x0FEF).registers(ZERO, ZERO);
    code.opcode(0x0F6F).absolute(INVARIANT, instructions.address());
    int top = code.here;
    int exit = 0;
    if (shape == Shape.TESTED_AT_TOP) {
      code.compare(SI, source + length);
      exit = code.jump(stride > 0 ? Code.JAE : Code.JB, 0);
    }
    body();
    if (shape != Shape.INDEX_TO_ZERO) {
      code.add(SI, stride);
      code.add(DI, stride);
    }
    switch (shape) {
      case LOOP -> code.loop(top);
      case COUNTER -> code.emit(0x48 + CX).jump(code.pick(Code.JNE, Code.JG), top);
      case POINTER -> {
        code.compare(DI, destination + length);
        code.jump(stride > 0 ? code.pick(Code.JNE, Code.JB) : Code.JNE, top);
      }
      case TESTED_AT_TOP -> {
        code.jump(Code.ALWAYS, top);
        code.land(exit);
      }
      case INDEX_TO_ZERO -> {
        code.add(BX, stride);
        code.jump(Code.JNE, top);
      }
    }
  }

  private void body() {
    int load = width == 4 ? 0x0F6E : 0x0F6F;
    element(code.opcode(load), 0, SI, 0);
    element(code.emit(destinationPrefix).opcode(load), 1, DI, 0);
    defined = 1;
    for (int n = code.below(14); n >= 0; n--) {
      operation();
    }
    int store = width == 4 ? 0x0F7E : 0x0F7F;
    element(code.emit(destinationPrefix).opcode(store), temporary(), DI, 0);
    if (code.oneIn(5)) {
      element(code.emit(destinationPrefix).opcode(store), temporary(), DI, width);
    }
  }

  private void operation() {
    int target = temporary();
    switch (code.below(14)) {
      case 0, 1 -> code.opcode(code.pick(0x0F60, 0x0F68, 0x0F67)).registers(target, ZERO);
      case 2 -> {
        defined = Math.min(defined + 1, 4);
        code.opcode(0x0F6F).registers(defined, target);
      }
      case 3 -> instructions.shiftLanes(target);
      case 4 ->
          code.opcode(instructions.laneOpcode()).absolute(target, CONSTANTS + 8 * code.below(4));
      case 5 -> element(code.opcode(instructions.laneOpcode()), target, SI, code.pick(0, 1, -8, 8));
      case 6 ->
          code.opcode(0x0F69).registers(target, target).opcode(0x0F6A).registers(target, target);
      case 7 -> code.opcode(0x0FD5).registers(target, temporary());
      case 8 -> scalar(target);
      case 9 ->
          code.opcode(0x0F70)
              .registers(target, temporary())
              .emit(code.pick(0, 0xFF, code.below(256)));
      default ->
          code.opcode(instructions.laneOpcode())
              .registers(code.oneIn(12) ? 5 : target, code.oneIn(4) ? INVARIANT : temporary());
    }
  }

  private void scalar(int register) {
    code.opcode(0x0F7E).registers(register, AX);
    switch (code.below(4)) {
      case 0 -> code.emit(0x8A).registers(0, 4); // MOV AL, AH
      case 1 -> code.emit(0xC1).registers(code.pick(4, 5, 7), AX).emit(code.below(17));
      case 2 -> code.emit(0x8B).registers(DX, CX).emit(0x03).registers(AX, DX);
      default -> code.emit(code.pick(0x03, 0x13, 0x23, 0x33)).registers(AX, DX);
    }
    code.opcode(0x0F6E).registers(register, AX);
  }

  private int temporary() {
    return code.below(defined + 1);
  }

  private void element(Code started, int reg, int pointer, int displacement) {
    if (shape == Shape.INDEX_TO_ZERO) {
      started.indexed(reg, pointer, displacement);
    } else {
      started.based(reg, pointer, displacement);
    }
  }
}
