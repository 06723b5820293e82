package dev.earmark.recipe;

import java.util.ArrayList;
import java.util.List;

/** The hops from {@code start} up to {@code end}. */
record Run(int start, int end) {
  /** Each longest run of one value. */
  static List<Run> of(boolean[] values, boolean wanted) {
    List<Run> runs = new ArrayList<>();
    for (int from = 0, to = 0; from < values.length; from = to) {
      while (to < values.length && values[to] == values[from]) {
        to++;
      }
      if (values[from] == wanted) {
        runs.add(new Run(from, to));
      }
    }
    return runs;
  }

  int length() {
    return end - start;
  }
}
