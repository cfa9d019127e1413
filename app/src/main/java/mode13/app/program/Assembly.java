package mode13.app.program;

import java.nio.file.Path;

/**
 * What the assembler made of a source. The files last as long as the run.
 *
 * @param warnings NASM's own words; empty if it had none
 */
public record Assembly(Path source, Path program, Path listing, Path map, String warnings) {}
