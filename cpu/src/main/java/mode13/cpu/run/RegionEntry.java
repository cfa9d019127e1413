package mode13.cpu.run;

import java.util.Map;
import mode13.cpu.Seg;
import mode13.cpu.jit.bytecode.CompiledCode;
import mode13.cpu.jit.bytecode.ReturnPoint;
import mode13.cpu.jit.region.AssumedWindow;

/** A way into compiled code, with all that {@link RegionChain} checks in one object. */
final class RegionEntry extends ReturnPoint {
  /** An epoch that never comes. */
  static final long UNCHECKED = -1;

  /** It is closed until it has this. */
  @SuppressWarnings("NullAway.Init")
  CompiledCode code;

  final int index;
  final int eip;
  final int linear;
  final int modeBits;
  final boolean code32;

  /** The least budget that it can be given; more than any while it is out of use. */
  int need = Integer.MAX_VALUE;

  /** The segments' epoch in which the mode and the windows were last found to suit it. */
  long checked = UNCHECKED;

  /** Whether it assumes anything that can change within an epoch. Those things follow. */
  boolean watchful;

  int evenPointers;

  // A base, and all ones if the region assumes it.
  int dsBase;
  int dsMask;
  int ssBase;
  int ssMask;
  int esBase;
  int esMask;

  /** How often it has been entered or returned to since its unit was last sampled. */
  int uses;

  final CachedBlock block;
  final CompilationUnit unit;
  private final RegionChain chain;

  RegionEntry(CompilationUnit unit, CachedBlock block, int index, RegionChain chain) {
    this.chain = chain;
    this.unit = unit;
    this.block = block;
    this.index = index;
    eip = block.eip;
    linear = block.linear;
    modeBits = block.modeBits;
    code32 = block.mode.code32();
  }

  @Override
  public int call(int eip, int budget) {
    return chain.follow(this, eip, budget);
  }

  void install(CompiledCode code) {
    this.code = code;
    Map<Seg, AssumedWindow> windows = unit.region.windows();
    AssumedWindow ds = windows.get(Seg.DS);
    AssumedWindow ss = windows.get(Seg.SS);
    AssumedWindow es = windows.get(Seg.ES);
    if (ds != null) {
      dsBase = ds.base();
      dsMask = -1;
    }
    if (ss != null) {
      ssBase = ss.base();
      ssMask = -1;
      evenPointers = (int) ss.evenRegisters();
    }
    if (es != null) {
      esBase = es.base();
      esMask = -1;
    }
    watchful = !block.mode.isProtected() || evenPointers != 0;
    block.entry = this;
    block.close();
    setOpen(!unit.suspended);
  }

  void setOpen(boolean open) {
    need = open ? unit.region.entry(index).need() : Integer.MAX_VALUE;
  }

  void retire() {
    setOpen(false);
    block.entry = null;
    chain.remove(this);
  }
}
