package mode13.games.art;

/** Arithmetic on colours packed as 0xRRGGBB ("rgb") or 0xAARRGGBB ("argb"). */
public final class Colours {
  public static final int BLACK = 0x000000;
  public static final int WHITE = 0xFFFFFF;

  private Colours() {}

  public static int red(int rgb) {
    return rgb >> 16 & 0xFF;
  }

  public static int green(int rgb) {
    return rgb >> 8 & 0xFF;
  }

  public static int blue(int rgb) {
    return rgb & 0xFF;
  }

  /** Packs channels of 0 to 255, clamping each. */
  public static int rgb(double red, double green, double blue) {
    return channel(red) << 16 | channel(green) << 8 | channel(blue);
  }

  /** Gives a colour an opacity of 0 to 1. */
  public static int argb(int rgb, double opacity) {
    return channel(opacity * 255) << 24 | rgb & WHITE;
  }

  public static int opaque(int rgb) {
    return argb(rgb, 1);
  }

  /** Goes from one colour at 0 to another at 1. */
  public static int mix(int from, int to, double share) {
    double t = Math.clamp(share, 0, 1);
    return rgb(
        red(from) + (red(to) - red(from)) * t,
        green(from) + (green(to) - green(from)) * t,
        blue(from) + (blue(to) - blue(from)) * t);
  }

  /** The colour at a position of 0 to 1 along evenly spaced stops. */
  public static int ramp(double position, int... stops) {
    double scaled = Math.clamp(position, 0, 1) * (stops.length - 1);
    int stop = Math.min((int) scaled, stops.length - 2);
    return mix(stops[stop], stops[stop + 1], scaled - stop);
  }

  public static int scale(int rgb, double brightness) {
    return rgb(red(rgb) * brightness, green(rgb) * brightness, blue(rgb) * brightness);
  }

  /** Lays one argb colour over another. */
  public static int over(int top, int bottom) {
    int topAlpha = top >>> 24;
    if (topAlpha == 0 || topAlpha == 255) {
      return topAlpha == 0 ? bottom : top;
    }
    double alpha = topAlpha + (bottom >>> 24) * (255 - topAlpha) / 255.0;
    return argb(mix(bottom, top, topAlpha / alpha), alpha / 255);
  }

  /** Lights a surface from the upper left, given its unit normal, with z toward the viewer. */
  public static int lit(int rgb, double nx, double ny, double nz, double gloss) {
    double diffuse = Math.max(0, -0.42 * nx - 0.62 * ny + 0.66 * nz);
    double highlight = Math.max(0, -0.23 * nx - 0.34 * ny + 0.91 * nz);
    for (int i = 0; i < 5; i++) {
      highlight *= highlight;
    }
    return mix(scale(rgb, 0.32 + diffuse), WHITE, highlight * gloss);
  }

  private static int channel(double value) {
    return Math.max(0, Math.min(255, (int) (value + 0.5)));
  }
}
