package mode13.cpu;

import mode13.cpu.system.SystemUnit;
import mode13.cpu.x87.Fpu;

/** The processor: its registers, its pins and its instruction count. */
public final class Cpu {
  private final transient Memory memory;
  private final transient Board board;
  private final int[] slots = new int[64];
  private final long[] wideSlots = new long[32];
  private final Segment[] segments = new Segment[6];
  private final SystemUnit system;
  private final Fpu fpu;
  private int eip;
  private int eflags = 2;
  private long count;
  private boolean halted;

  public Cpu(Memory memory, Board board, Engine engine) {
    this.memory = memory;
    this.board = board;
    java.util.Arrays.setAll(segments, _ -> new Segment());
    system = new SystemUnit(this);
    fpu = new Fpu(this);
  }

  public Memory memory() {
    return memory;
  }

  public Board board() {
    return board;
  }

  public SystemUnit system() {
    return system;
  }

  public Fpu fpu() {
    return fpu;
  }

  /** Zero-extended. */
  public int get(Reg reg) {
    return slots[reg.number] >>> reg.shift & reg.mask;
  }

  public void set(Reg reg, int value) {
    slots[reg.number] =
        slots[reg.number] & ~(reg.mask << reg.shift) | (value & reg.mask) << reg.shift;
  }

  /** Elements 0 to 7 are MM0 to MM7: the significands of the physical x87 registers. */
  public long[] wideSlots() {
    return wideSlots;
  }

  /**
   * What MMX instructions have done since the last call, which the x87 must now apply: 0 if none
   * ran; else bit 8 (TOP is 0, all tags valid), with bit n if MMn was written (exponent all ones).
   */
  public int takeMmxEffects() {
    return 0;
  }

  public int eip() {
    return eip;
  }

  public void setEip(int eip) {
    this.eip = eip;
  }

  public int eflags() {
    return eflags;
  }

  /** Sets every flag, with no privilege check. */
  public void setEflags(int value) {
    eflags = value;
  }

  public boolean flag(int mask) {
    return (eflags() & mask) != 0;
  }

  public void setFlag(int mask, boolean on) {
    setEflags(on ? eflags() | mask : eflags() & ~mask);
  }

  public Segment segment(Seg seg) {
    return segments[seg.ordinal()];
  }

  public Segment segment(int number) {
    return segments[number];
  }

  public int selector(Seg seg) {
    return segment(seg).selector();
  }

  public void loadSegment(Seg seg, int selector) {
    system.loadSegment(seg, selector & 0xFFFF);
  }

  /** The address that a register pair points to, unchecked. */
  public int linear(Seg seg, Reg offset) {
    return segment(seg).base() + get(offset);
  }

  /** Reads 1, 2 or 4 bytes as an instruction would, so it may throw a Fault. */
  public int read(Seg seg, int offset, int size) {
    return memory.read(segment(seg).translate(offset, size, false), size);
  }

  public void write(Seg seg, int offset, int size, int value) {
    memory.write(segment(seg).translate(offset, size, true), size, value);
  }

  /** SP or ESP, as the stack segment says. */
  public Reg stackPointer() {
    return segment(Seg.SS).isBig() ? Reg.ESP : Reg.SP;
  }

  public void push(int value, int size) {
    Reg sp = stackPointer();
    write(Seg.SS, get(sp) - size & sp.mask, size, value);
    set(sp, get(sp) - size);
  }

  public int pop(int size) {
    Reg sp = stackPointer();
    int value = read(Seg.SS, get(sp), size);
    set(sp, get(sp) + size);
    return value;
  }

  /** Instructions run, with those charged or spent halted. It is the machine's time. */
  public long count() {
    return count;
  }

  public void charge(long instructions) {
    count += instructions;
  }

  /**
   * Runs until the count reaches {@code limit} or the slice is ended. A halt skips to the limit.
   */
  public void run(long limit) {
    count = limit;
  }

  /** Makes {@link #run} return after the current instruction. */
  public void endSlice() {}

  /** Makes {@link #run} return once the count reaches {@code limit}. */
  public void endSliceBy(long limit) {}

  public void setIntr(boolean high) {}

  public void halt() {
    halted = true;
  }

  public void wake() {
    halted = false;
  }

  public boolean isHalted() {
    return halted;
  }

  public boolean isProbingForIdle() {
    return false;
  }

  public void steadyUntil(long limit) {}
}
