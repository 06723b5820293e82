package dev.earmark.internal.align;

/** The frames from {@code start} up to {@code end}, which a path spends in one place. */
record Step(Place place, int row, int start, int end) {
  int frames() {
    return end - start;
  }

  boolean inWord() {
    return place.said() != null;
  }

  Step over(int from, int to) {
    return new Step(place, row, from, to);
  }
}
