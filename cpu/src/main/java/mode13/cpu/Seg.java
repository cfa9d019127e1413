package mode13.cpu;

/** The segment registers, in encoding order. */
public enum Seg { ES, CS, SS, DS, FS, GS }
