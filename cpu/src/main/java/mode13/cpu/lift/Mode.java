package mode13.cpu.lift;

/** What the meaning of an instruction depends on, besides its bytes. */
public record Mode(
    int codeBase, int codeLimit, boolean code32, boolean stack32, boolean isProtected) {}
