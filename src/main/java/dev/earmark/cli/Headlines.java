package dev.earmark.cli;

import dev.earmark.label.Agreement;
import dev.earmark.label.Boundaries;
import dev.earmark.label.Calibration;
import dev.earmark.label.Confusion;
import dev.earmark.label.Edges;
import dev.earmark.label.WordErrors;
import dev.earmark.task.Evaluation;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The main figures of an evaluation, in words. */
final class Headlines {
  private Headlines() {}

  /** Each figure by its name. */
  static Map<String, String> of(Evaluation evaluation) {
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
    if (hasWords(evaluation)) {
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

  /** With one label and a background, as in speech detection, the segments are not words. */
  static boolean hasWords(Evaluation evaluation) {
    Confusion time = evaluation.segments().time();
    return evaluation.segments().words().words() > 0
        && (time.total() == 0 || time.labels().size() > 2);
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

  static String percent(double share) {
    return Double.isNaN(share) ? "" : format("%.2f%%", 100 * share);
  }

  private static String time(double amount, boolean seconds) {
    return seconds ? format("%.0f ms", 1000 * amount) : format("%.1f frames", amount);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
