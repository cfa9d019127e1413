package mode13.cpu.interpreter;

import java.util.List;
import mode13.cpu.ir.Op;
import mode13.cpu.ir.Site;
import org.jspecify.annotations.Nullable;

/** A basic block as the interpreters know it: its operations, its place, and how often it ran. */
public class IrBlock {
  public final List<Op> ops;
  public final int eip;
  public final int linear;

  /** The processor's mode, as one number. */
  public final int modeBits;

  /** It ends only because straight code has been cut for its length. */
  public final boolean cut;

  /** How its last instruction uses the return stack. */
  public final Site.Linkage linkage;

  public final @Nullable Transfer transfer;

  /** Where it is packed, if it is. */
  @Nullable PackedCode home;

  int header;

  /** Its runs so far, with the credit that it has not used yet. */
  int counted;

  protected IrBlock(List<Op> ops, int eip, int linear, int modeBits, boolean cut) {
    this.ops = ops;
    this.eip = eip;
    this.linear = linear;
    this.modeBits = modeBits;
    this.cut = cut;
    linkage = ops.getLast().site.linkage;
    transfer = Transfer.ending(ops);
  }

  /** How often it has been interpreted. */
  public final int runs() {
    return home == null ? counted : counted - home.credit(header);
  }

  public final void countRun() {
    counted++;
  }

  /** Keeps the packed interpreter out of it, until it is opened again. */
  public final void close() {
    if (home != null) {
      counted = runs();
      home.clearCredit(header);
    }
  }

  /** Closes it, and lets go of its packed form. */
  public final void unpack() {
    close();
    if (home != null) {
      home.release(this);
      home = null;
    }
  }
}
