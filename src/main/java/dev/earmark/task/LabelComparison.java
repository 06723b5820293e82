package dev.earmark.task;

import dev.earmark.internal.corpus.LabelPairs;
import dev.earmark.internal.label.TierComparison;
import dev.earmark.io.Source;
import dev.earmark.label.Agreement;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelOptions;
import dev.earmark.math.Listener;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Compares two sets of label files, with no audio and no model. */
public final class LabelComparison {
  private LabelComparison() {}

  /**
   * Pairs the recordings of two label files, or folders of them, by name, and then their tiers.
   * Each is judged up to the last time that either side labels.
   *
   * @param tolerance how near a boundary must be to count as found, in seconds
   */
  public static Evaluation compare(
      Source reference, Source answer, LabelOptions options, double tolerance, Listener listener) {
    Evaluation evaluation = new Evaluation(tolerance, false);
    List<LabelPairs.Pair> pairs =
        LabelPairs.of(reference, answer, options, evaluation::addFailure, listener);
    String background = background(pairs, options);
    for (LabelPairs.Pair pair : pairs) {
      Agreement agreement = new Agreement(tolerance);
      TierComparison tiers = new TierComparison(pair.reference().tiers(), pair.answer().tiers());
      if (tiers.isEmpty()) {
        Annotation truth = pair.reference().annotation().withBackground(background);
        Annotation given = pair.answer().annotation().withBackground(background);
        double end = Math.max(truth.end(), given.end());
        agreement.add(truth.cover(end, listener), given.cover(end, listener), background, false);
      } else {
        tiers.addTo(agreement, background, listener);
      }
      evaluation.add(new Verdict.OfSegments(pair.name(), agreement, true, List.of()));
    }
    return evaluation;
  }

  /** Gaps count as "non-speech" if the files use that label and never the default background. */
  private static String background(List<LabelPairs.Pair> pairs, LabelOptions options) {
    Set<String> used = new HashSet<>();
    for (LabelPairs.Pair pair : pairs) {
      used.addAll(pair.reference().annotation().labels());
      used.addAll(pair.answer().annotation().labels());
    }
    String given = options.rename(options.background());
    boolean unused = given.equals(LabelOptions.SILENCE) && !used.contains(given);
    return unused && used.contains(LabelOptions.NON_SPEECH) ? LabelOptions.NON_SPEECH : given;
  }
}
