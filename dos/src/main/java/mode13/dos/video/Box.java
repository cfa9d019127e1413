package mode13.dos.video;

/** A rectangle of character cells. The right and bottom edges are just outside it. */
record Box(int left, int top, int right, int bottom) {
  int width() {
    return right - left;
  }

  int height() {
    return bottom - top;
  }

  Box rows(int newTop, int newBottom) {
    return new Box(left, newTop, right, newBottom);
  }
}
