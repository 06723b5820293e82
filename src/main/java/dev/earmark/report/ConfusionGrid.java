package dev.earmark.report;

import dev.earmark.label.Confusion;
import dev.earmark.task.Evaluation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A confusion matrix as a square, of the commonest labels if there are very many.
 *
 * @param counts indexed by the reference label and then by the answer
 * @param unit what is counted, such as "recordings" or "seconds"
 */
record ConfusionGrid(List<String> labels, double[][] counts, String unit) {
  /** Null if the evaluation has neither classes nor timed labels. */
  static @Nullable ConfusionGrid of(Evaluation evaluation) {
    Confusion confusion = evaluation.confusion();
    if (confusion.total() == 0) {
      return null;
    }
    List<String> labels =
        new ArrayList<>(
            confusion.labels().stream()
                .sorted(Comparator.comparingDouble(label -> -confusion.support(label)))
                .limit(Budget.GRID_LABELS)
                .sorted()
                .toList());
    if (confusion.given(Confusion.NO_LABEL) + confusion.support(Confusion.NO_LABEL) > 0) {
      labels.add(Confusion.NO_LABEL);
    }
    double[][] counts = new double[labels.size()][labels.size()];
    for (int row = 0; row < counts.length; row++) {
      for (int column = 0; column < counts.length; column++) {
        counts[row][column] = confusion.get(labels.get(row), labels.get(column));
      }
    }
    return new ConfusionGrid(labels, counts, evaluation.unit().replace("clips", "recordings"));
  }

  /** A label as it is shown. */
  static String name(String label) {
    return label.equals(Confusion.NO_LABEL) ? "(none)" : label;
  }

  List<String> names() {
    return labels.stream().map(ConfusionGrid::name).toList();
  }

  /** The cells that one recording counts in, numbered row by row. */
  List<Integer> cellsOf(Confusion part) {
    List<Integer> cells = new ArrayList<>();
    for (int row = 0; row < labels.size(); row++) {
      for (String answer : part.row(labels.get(row)).keySet()) {
        if (labels.contains(answer)) {
          cells.add(row * labels.size() + labels.indexOf(answer));
        }
      }
    }
    return cells;
  }
}
