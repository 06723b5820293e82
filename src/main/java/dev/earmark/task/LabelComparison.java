package dev.earmark.task;

import dev.earmark.internal.corpus.LabelPairs;
import dev.earmark.internal.label.TierComparison;
import dev.earmark.io.Source;
import dev.earmark.label.Agreement;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelOptions;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Compares two sets of label files, with no audio and no model. */
public final class LabelComparison {
  private final LabelOptions options;
  private final double tolerance;
  private final Listener listener;
  private final Evaluation evaluation;

  private record Pair(String name, TierComparison tiers, Annotation reference, Annotation answer) {}

  private LabelComparison(LabelOptions options, double tolerance, Listener listener) {
    this.options = options;
    this.tolerance = tolerance;
    this.listener = listener;
    evaluation = new Evaluation(tolerance, false);
  }

  /**
   * Pairs the recordings of two label files, or folders of them, by name, and then their tiers.
   * Each is judged up to the last time that either side labels.
   *
   * @param tolerance how near a boundary must be to count as found, in seconds
   */
  public static Evaluation compare(
      Source reference, Source answer, LabelOptions options, double tolerance, Listener listener) {
    LabelComparison comparison = new LabelComparison(options, tolerance, listener);
    List<Pair> pairs = new ArrayList<>();
    for (var pair :
        LabelPairs.of(reference, answer, options, comparison.evaluation::addFailure, listener)) {
      TierComparison tiers = new TierComparison(pair.reference().tiers(), pair.answer().tiers());
      pairs.add(
          new Pair(pair.name(), tiers, pair.reference().annotation(), pair.answer().annotation()));
    }
    comparison.judge(pairs);
    return comparison.evaluation;
  }

  /** Gaps count as "non-speech" if the files use that label and never the default background. */
  private void judge(List<Pair> pairs) {
    Set<String> used = new HashSet<>();
    for (Pair pair : pairs) {
      used.addAll(pair.reference.labels());
      used.addAll(pair.answer.labels());
    }
    String background = options.rename(options.background());
    if (background.equals(LabelOptions.SILENCE)
        && !used.contains(background)
        && used.contains(LabelOptions.NON_SPEECH)) {
      background = LabelOptions.NON_SPEECH;
    }
    for (Pair pair : pairs) {
      double duration = Math.max(pair.reference.end(), pair.answer.end());
      Agreement agreement = new Agreement(tolerance);
      if (pair.tiers.isEmpty()) {
        agreement.add(
            pair.reference.withBackground(background).cover(duration, listener),
            pair.answer.withBackground(background).cover(duration, listener),
            background,
            false);
      } else {
        pair.tiers.addTo(agreement, background, listener);
      }
      evaluation.add(new Verdict.OfSegments(pair.name, agreement, true, List.of()));
    }
  }
}
