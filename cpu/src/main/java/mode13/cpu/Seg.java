package mode13.cpu;

import java.util.List;

/** The segment registers, in encoding order. */
public enum Seg {
  ES,
  CS,
  SS,
  DS,
  FS,
  GS;
  private static final List<Seg> ALL = List.of(values());

  public static Seg of(int number) {
    return ALL.get(number);
  }
}
