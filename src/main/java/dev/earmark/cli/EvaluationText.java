package dev.earmark.cli;

import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import dev.earmark.label.Agreement;
import dev.earmark.label.Boundaries;
import dev.earmark.label.Calibration;
import dev.earmark.label.Confusion;
import dev.earmark.label.Edges;
import dev.earmark.label.WordErrors;
import dev.earmark.task.Evaluation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An evaluation for people: the main figures, and then a table for each kind of detail. */
final class EvaluationText {
  /** With more labels a matrix does not fit a terminal, so the worst confusions stand for it. */
  private static final int MATRIX_LABELS = 16;

  private static final int LISTED_CONFUSIONS = 15;
  private static final int LISTED_LABELS = 64;

  private final Evaluation evaluation;
  private final Console console;
  private final Confusion confusion;
  private final String unit;
  private final int decimals;

  private EvaluationText(Evaluation evaluation, Console console) {
    this.evaluation = evaluation;
    this.console = console;
    confusion = confusion(evaluation);
    unit = unit(evaluation);
    decimals = unit.equals("seconds") ? 1 : 0;
  }

  static void print(Evaluation evaluation, Console console) throws IOException {
    for (Map.Entry<String, String> figure : headlines(evaluation).entrySet()) {
      console.println(format("%-18s %s", figure.getKey(), figure.getValue()));
    }
    EvaluationText text = new EvaluationText(evaluation, console);
    text.folds();
    // An alignment has a label for every word of its language, and its edges say what matters.
    if (text.confusion.total() > 0
        && (evaluation.segments().edges().isEmpty()
            || text.confusion.labels().size() <= LISTED_LABELS)) {
      text.labels();
      if (text.confusion.labels().size() <= MATRIX_LABELS) {
        text.matrix();
      } else {
        text.worstConfusions();
      }
    }
    text.calibration();
  }

  /** The confusion of the clips, or if there are none, of the segments. */
  static Confusion confusion(Evaluation evaluation) {
    return evaluation.clips().total() > 0 ? evaluation.clips() : evaluation.segments().time();
  }

  /** What {@link #confusion} counts. */
  static String unit(Evaluation evaluation) {
    if (evaluation.clips().total() > 0) {
      return "clips";
    }
    return evaluation.inSeconds() ? "seconds" : "frames";
  }

  /** The main figures in words, by their names. */
  static Map<String, String> headlines(Evaluation evaluation) {
    Map<String, String> lines = new LinkedHashMap<>();
    Confusion clips = evaluation.clips();
    if (clips.total() > 0) {
      Confusion.Interval range = clips.accuracyInterval();
      lines.put(
          "Accuracy",
          format(
              "%s (%.0f of %.0f clips; 95%% interval %s to %s)",
              percent(clips.accuracy()),
              clips.correct(),
              clips.total(),
              percent(range.low()),
              percent(range.high())));
      double unlabelled = clips.given(Confusion.NO_LABEL);
      if (unlabelled > 0) {
        lines.put("Without a label", format("%.0f clips, which count as errors", unlabelled));
      }
    }
    addSegments(evaluation, lines);
    double equalError = evaluation.equalErrorRate().rate();
    if (!Double.isNaN(equalError)) {
      lines.put("Equal error rate", percent(equalError));
    }
    Calibration calibration = evaluation.calibration();
    if (!calibration.bins().isEmpty()) {
      lines.put(
          "Calibration error",
          format(
              "%s (Brier score %.4f)",
              percent(calibration.expectedError()), calibration.brierScore()));
    }
    return lines;
  }

  private static void addSegments(Evaluation evaluation, Map<String, String> lines) {
    Agreement segments = evaluation.segments();
    boolean seconds = evaluation.inSeconds();
    segments
        .edges()
        .forEach(
            (tier, edges) ->
                lines.put("Edges of " + Console.printable(tier), edges(edges, seconds)));
    if (segments.time().total() > 0) {
      String amount = format(seconds ? "%.1f s" : "%.0f frames", segments.time().total());
      lines.put("Frame error", percent(segments.frameError()) + " of " + amount);
    }
    Boundaries boundaries = segments.boundaries();
    if (!Double.isNaN(boundaries.meanError())) {
      lines.put(
          "Boundary error",
          format(
              "median %s, mean %s",
              time(boundaries.medianError(), seconds), time(boundaries.meanError(), seconds)));
      lines.put(
          "Boundaries found",
          format(
              "%s of %d within %s (precision %s)",
              percent(boundaries.recall()),
              boundaries.count(),
              time(boundaries.tolerance(), seconds),
              percent(boundaries.precision())));
    }
    WordErrors words = segments.words();
    // With one label and a background, as in speech detection, the segments are not words.
    if (words.words() > 0
        && (segments.time().total() == 0 || segments.time().labels().size() > 2)) {
      lines.put(
          "Word error rate",
          format(
              "%s of %d (%d substituted, %d deleted, %d inserted)",
              percent(words.rate()),
              words.words(),
              words.substitutions(),
              words.deletions(),
              words.insertions()));
    }
  }

  private static String edges(Edges edges, boolean seconds) {
    String paired = format("%s of %d paired", percent(edges.paired()), edges.count());
    if (!seconds || Double.isNaN(edges.meanError())) {
      return paired;
    }
    return format(
        "mean error %.1f ms, %s within 20 ms, %s within 50 ms (%s)",
        1000 * edges.meanError(), percent(edges.within(0.02)), percent(edges.within(0.05)), paired);
  }

  private void folds() throws IOException {
    if (evaluation.folds().isEmpty()) {
      return;
    }
    try (Table table =
        section(
            Column.text("fold"),
            Column.count("recordings"),
            Column.count("accuracy"),
            Column.count("frame error"),
            Column.count("word error"))) {
      boolean withWords = headlines(evaluation).containsKey("Word error rate");
      for (Map.Entry<String, Evaluation> entry : evaluation.folds().entrySet()) {
        Evaluation fold = entry.getValue();
        table.row(
            entry.getKey(),
            fold.verdicts().size(),
            percent(fold.clips().accuracy()),
            percent(fold.segments().frameError()),
            withWords ? percent(fold.segments().words().rate()) : "");
      }
    }
  }

  private void labels() throws IOException {
    try (Table table =
        section(
            Column.text("label"),
            Column.number(unit, decimals),
            Column.count("precision"),
            Column.count("recall"),
            Column.count("F1"))) {
      for (String label : confusion.labels()) {
        table.row(
            label,
            confusion.support(label),
            percent(confusion.precision(label)),
            percent(confusion.recall(label)),
            percent(confusion.f1(label)));
      }
    }
  }

  private void matrix() throws IOException {
    List<String> answers = new ArrayList<>(confusion.labels());
    if (confusion.given(Confusion.NO_LABEL) > 0) {
      answers.add(Confusion.NO_LABEL);
    }
    List<Column> columns = new ArrayList<>(List.of(Column.text("reference \\ answer")));
    answers.forEach(answer -> columns.add(Column.number(shown(answer), decimals)));
    try (Table table = section(columns.toArray(Column[]::new))) {
      for (String label : confusion.labels()) {
        List<@Nullable Object> cells = new ArrayList<>(List.of(label));
        for (String answer : answers) {
          cells.add(confusion.get(label, answer) > 0 ? confusion.get(label, answer) : ".");
        }
        if (confusion.support(label) > 0) {
          table.row(cells.toArray());
        }
      }
    }
  }

  private void worstConfusions() throws IOException {
    record Cell(String label, String answer, double amount) {}
    List<Cell> cells = new ArrayList<>();
    for (String label : confusion.labels()) {
      confusion.row(label).forEach((answer, amount) -> cells.add(new Cell(label, answer, amount)));
    }
    cells.removeIf(cell -> cell.label.equals(cell.answer));
    cells.sort(Comparator.comparingDouble(Cell::amount).reversed());
    try (Table table =
        section(
            Column.text("reference"),
            Column.text("most often taken for"),
            Column.number(unit, decimals))) {
      for (Cell cell : cells.subList(0, Math.min(LISTED_CONFUSIONS, cells.size()))) {
        table.row(cell.label, shown(cell.answer), cell.amount);
      }
    }
  }

  private void calibration() throws IOException {
    List<Calibration.Bin> bins = evaluation.calibration().bins();
    if (bins.isEmpty()) {
      return;
    }
    try (Table table =
        section(
            Column.text("confidence"),
            Column.number(unit, decimals),
            Column.count("claimed"),
            Column.count("right"))) {
      for (Calibration.Bin bin : bins) {
        table.row(
            format("%.1f to %.1f", bin.from(), bin.to()),
            bin.weight(),
            percent(bin.confidence()),
            percent(bin.accuracy()));
      }
    }
  }

  private Table section(Column... columns) throws IOException {
    console.println("");
    return console.table(TableFormat.TABLE, columns);
  }

  private static String shown(String answer) {
    return answer.equals(Confusion.NO_LABEL) ? "(none)" : Console.printable(answer);
  }

  private static String percent(double share) {
    return Double.isNaN(share) ? "" : format("%.2f%%", 100 * share);
  }

  private static String time(double amount, boolean seconds) {
    return seconds ? format("%.0f ms", 1000 * amount) : format("%.1f frames", amount);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
