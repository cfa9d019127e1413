package mode13.dos.dpmi;

/** A protected-mode address. */
record FarPointer(int selector, int offset) {}
