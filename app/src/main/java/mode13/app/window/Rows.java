package mode13.app.window;

/** A band of a picture, from its top row to just before its bottom one. */
record Rows(int top, int bottom) {
  static final Rows NONE = new Rows(0, 0);

  boolean isEmpty() {
    return top >= bottom;
  }

  /** The rows that these touch when a picture's height changes. */
  Rows scaled(int height, int newHeight) {
    return new Rows(top * newHeight / height, Math.ceilDiv(bottom * newHeight, height));
  }
}
