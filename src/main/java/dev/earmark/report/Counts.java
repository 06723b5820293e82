package dev.earmark.report;

import dev.earmark.label.Confusion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A confusion matrix as a square, of the commonest labels if there are very many.
 *
 * @param counts indexed by the reference label and then by the answer
 * @param unit what is counted, such as "recordings" or "seconds"
 */
record Counts(List<String> labels, double[][] counts, String unit) {
  static Counts of(Confusion confusion, String unit) {
    List<String> labels =
        new ArrayList<>(
            confusion.labels().stream()
                .sorted(Comparator.comparingDouble(label -> -confusion.support(label)))
                .limit(Budget.GRID_LABELS)
                .sorted()
                .toList());
    if (confusion.given(Confusion.NO_LABEL) > 0) {
      labels.add(Confusion.NO_LABEL);
    }
    double[][] counts = new double[labels.size()][labels.size()];
    for (int row = 0; row < counts.length; row++) {
      for (int column = 0; column < counts.length; column++) {
        counts[row][column] = confusion.get(labels.get(row), labels.get(column));
      }
    }
    labels.replaceAll(label -> label.equals(Confusion.NO_LABEL) ? "(none)" : label);
    return new Counts(labels, counts, unit);
  }
}
