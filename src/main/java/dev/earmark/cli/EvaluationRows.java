package dev.earmark.cli;

import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import dev.earmark.label.Agreement;
import dev.earmark.label.Boundaries;
import dev.earmark.label.Calibration;
import dev.earmark.label.Confusion;
import dev.earmark.label.Edges;
import dev.earmark.label.EqualErrorRate;
import dev.earmark.label.WordErrors;
import dev.earmark.task.Evaluation;
import dev.earmark.task.Verdict;
import java.io.IOException;
import java.util.Map;

/** An evaluation for programs: a row a figure, or a row a recording. Shares run from 0 to 1. */
final class EvaluationRows {
  private final Table table;
  private final String fold;

  private EvaluationRows(Table table, String fold) {
    this.table = table;
    this.fold = fold;
  }

  /** The pooled figures, whose fold is empty, and then the main figures of each fold. */
  static void print(Evaluation evaluation, TableFormat format, Console console) throws IOException {
    Column[] columns = {
      Column.text("metric"),
      Column.text("label"),
      Column.text("answer"),
      Column.text("fold"),
      Column.number("value", 4)
    };
    try (Table table = console.table(format, columns)) {
      EvaluationRows pooled = new EvaluationRows(table, "");
      pooled.totals(evaluation);
      pooled.labels(evaluation.confusion());
      for (Map.Entry<String, Evaluation> fold : evaluation.folds().entrySet()) {
        new EvaluationRows(table, fold.getKey()).totals(fold.getValue());
      }
    }
  }

  /** A row for each recording. */
  static void printFiles(Evaluation evaluation, TableFormat format, Console console)
      throws IOException {
    TableBuilder table = new TableBuilder();
    for (Verdict verdict : evaluation.verdicts()) {
      Verdict.OfClip clip = verdict instanceof Verdict.OfClip own ? own : null;
      Agreement spans = verdict instanceof Verdict.OfSegments own ? own.agreement() : null;
      table
          .row()
          .text("file", verdict.name())
          .text("reference", clip == null ? null : clip.reference())
          .text("answer", clip == null ? null : clip.answer())
          .number("confidence", 3, clip == null ? null : clip.confidence())
          .number("frame_error", 4, spans == null ? null : spans.frameError())
          .count("words", spans == null ? null : spans.words().words())
          .count("word_errors", spans == null ? null : spans.words().errors());
    }
    table.print(console, format);
  }

  private void totals(Evaluation evaluation) throws IOException {
    add("recordings", evaluation.verdicts().size());
    Confusion clips = evaluation.clips();
    if (clips.total() > 0) {
      add("accuracy", clips.accuracy());
      add("accuracy_low", clips.accuracyInterval().low());
      add("accuracy_high", clips.accuracyInterval().high());
      add("unlabelled", (long) clips.given(Confusion.NO_LABEL));
      EqualErrorRate point = evaluation.equalErrorRate();
      add("equal_error_rate", point.rate());
      add("equal_error_threshold", point.threshold());
    }
    segments(evaluation.segments(), evaluation.inSeconds());
    add("macro_f1", evaluation.confusion().macroF1());
    Calibration calibration = evaluation.calibration();
    add("calibration_error", calibration.expectedError());
    add("brier_score", calibration.brierScore());
  }

  private void segments(Agreement segments, boolean inSeconds) throws IOException {
    if (segments.time().total() > 0) {
      add(inSeconds ? "seconds" : "frames", segments.time().total());
      add("frame_error", segments.frameError());
      Boundaries boundaries = segments.boundaries();
      add("boundaries", boundaries.count());
      add("boundary_error_mean", boundaries.meanError());
      add("boundary_error_median", boundaries.medianError());
      add("boundary_recall", boundaries.recall());
      add("boundary_precision", boundaries.precision());
      add("boundary_f1", boundaries.f1());
    }
    for (Map.Entry<String, Edges> tier : segments.edges().entrySet()) {
      Edges edges = tier.getValue();
      add("edges", tier.getKey(), "", edges.count());
      add("edges_paired", tier.getKey(), "", edges.paired());
      add("edge_error_mean", tier.getKey(), "", edges.meanError());
      add("edge_error_median", tier.getKey(), "", edges.medianError());
      add("edges_within_20_ms", tier.getKey(), "", inSeconds ? edges.within(0.02) : Double.NaN);
      add("edges_within_50_ms", tier.getKey(), "", inSeconds ? edges.within(0.05) : Double.NaN);
    }
    WordErrors words = segments.words();
    if (words.words() > 0) {
      add("words", words.words());
      add("word_error_rate", words.rate());
      add("substitutions", words.substitutions());
      add("deletions", words.deletions());
      add("insertions", words.insertions());
    }
  }

  private void labels(Confusion confusion) throws IOException {
    for (String label : confusion.labels()) {
      add("support", label, "", confusion.support(label));
      add("precision", label, "", confusion.precision(label));
      add("recall", label, "", confusion.recall(label));
      add("f1", label, "", confusion.f1(label));
    }
    for (String label : confusion.labels()) {
      for (Map.Entry<String, Double> cell : confusion.row(label).entrySet()) {
        add("confusion", label, cell.getKey(), cell.getValue());
      }
    }
  }

  private void add(String metric, Number value) throws IOException {
    add(metric, "", "", value);
  }

  /** A figure that is not defined has no row. */
  private void add(String metric, String label, String answer, Number value) throws IOException {
    if (Double.isFinite(value.doubleValue())) {
      table.row(fold.isEmpty() ? metric : "fold_" + metric, label, answer, fold, value);
    }
  }
}
