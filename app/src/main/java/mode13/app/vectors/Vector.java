package mode13.app.vectors;

/** One test, in any of the three formats. */
interface Vector {
  /** The test's number, disassembly and bytes. */
  String title();

  /** Loads the initial state, executes the instruction, and notes what differs from the final. */
  void run(TestBench bench, Differences differences);
}
