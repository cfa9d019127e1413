package mode13.cpu.run;

import mode13.cpu.Meter;
import mode13.cpu.interpreter.IrInterpreter;
import mode13.cpu.interpreter.Transfer;

/** Runs a transfer and those that it leads straight to, such as an INT, its trap and the IRET. */
record TransferRunner(Meter meter, BlockCache blocks, IrInterpreter interpreter) {
  void run(Transfer first) {
    Transfer transfer = first;
    do {
      interpreter.run(transfer);
      CachedBlock next = meter.left() > 0 ? blocks.atHand() : null;
      transfer = next == null ? null : next.soleTransfer();
    } while (transfer != null);
  }
}
