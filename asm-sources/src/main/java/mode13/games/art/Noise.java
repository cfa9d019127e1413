package mode13.games.art;

/** Smooth random values of 0 to 1, with features one unit apart, repeating after each period. */
public record Noise(int seed, int periodX, int periodY) {
  private static final int FAR = 1 << 16;

  /** Noise that does not repeat within any picture. */
  public Noise(int seed) {
    this(seed, FAR, FAR);
  }

  /** Sums layers of noise, each twice as fine and half as strong as the last. */
  public double at(double x, double y, int layers) {
    double sum = 0;
    double total = 0;
    for (int i = 0; i < layers; i++) {
      int fineness = 1 << i;
      sum += layer(x * fineness, y * fineness, fineness) / fineness;
      total += 1.0 / fineness;
    }
    return sum / total;
  }

  private double layer(double x, double y, int fineness) {
    int left = (int) Math.floor(x);
    int top = (int) Math.floor(y);
    double across = ease(x - left);
    double down = ease(y - top);
    int x0 = Math.floorMod(left, periodX * fineness);
    int y0 = Math.floorMod(top, periodY * fineness);
    int x1 = x0 + 1 == periodX * fineness ? 0 : x0 + 1;
    int y1 = y0 + 1 == periodY * fineness ? 0 : y0 + 1;
    double upper = corner(x0, y0, fineness) * (1 - across) + corner(x1, y0, fineness) * across;
    double lower = corner(x0, y1, fineness) * (1 - across) + corner(x1, y1, fineness) * across;
    return upper * (1 - down) + lower * down;
  }

  private double corner(int x, int y, int fineness) {
    int hash = x * 0x1B873593 + y * 0x2C1B3C6D + (seed * 131 + fineness) * 0x297A2D39;
    hash = (hash ^ hash >>> 15) * 0x85EBCA6B;
    hash = (hash ^ hash >>> 13) * 0xC2B2AE35;
    return (hash >>> 16) / 65535.0;
  }

  private static double ease(double t) {
    return t * t * (3 - 2 * t);
  }
}
