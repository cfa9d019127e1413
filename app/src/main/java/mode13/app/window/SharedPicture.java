package mode13.app.window;

import java.util.Arrays;

/** The latest picture, which the machine's thread hands to the window's. */
final class SharedPicture {
  /** The window's own copy of the picture. */
  record Copy(int width, int height, int[] pixels, Rows changed) {}

  private int width = 1;
  private int height = 1;
  private int[] pixels = new int[1];
  private Rows changed = Rows.NONE;

  /** Takes the rows that differ, and tells whether the window must now be told to fetch them. */
  synchronized boolean put(int newWidth, int newHeight, int[] newPixels) {
    boolean fetched = changed.isEmpty();
    if (newWidth != width || newHeight != height) {
      width = newWidth;
      height = newHeight;
      pixels = newPixels.clone();
      changed = new Rows(0, height);
      return fetched;
    }
    int first = Arrays.mismatch(pixels, newPixels);
    if (first < 0) {
      return false;
    }
    int bottom = height;
    while (Arrays.equals(
        pixels,
        (bottom - 1) * width,
        bottom * width,
        newPixels,
        (bottom - 1) * width,
        bottom * width)) {
      bottom--;
    }
    System.arraycopy(newPixels, first, pixels, first, bottom * width - first);
    changed = changed.union(new Rows(first / width, bottom));
    return fetched;
  }

  /** Brings a copy up to date, reusing its array if the size is the same. */
  synchronized Copy fetch(Copy old) {
    int[] copy = old.pixels.length == pixels.length ? old.pixels : new int[pixels.length];
    int from = changed.top() * width;
    System.arraycopy(pixels, from, copy, from, changed.bottom() * width - from);
    var fresh = new Copy(width, height, copy, changed);
    changed = Rows.NONE;
    return fresh;
  }
}
