package dev.earmark.task;

import dev.earmark.math.InputException;
import dev.earmark.model.HmmModel;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How a model is judged.
 *
 * @param tolerance how near a boundary must be to count as found, in seconds or a matrix's frames
 * @param threshold the least confidence at which a clip is given a label
 * @param align whether segments are held to each recording's transcript
 * @param against a background model; the equal error rate is then that of the log-likelihood ratio
 *     per frame, and otherwise that of the confidence
 * @param target the label of the clips that a lone HMM should accept
 */
public record EvaluationOptions(
    double tolerance,
    double threshold,
    boolean align,
    @Nullable HmmModel against,
    @Nullable String target)
    implements Serializable {
  public EvaluationOptions {
    InputException.require(tolerance >= 0, "the tolerance must be 0 or more, got %s", tolerance);
    InputException.require(
        threshold >= 0 && threshold <= 1, "the threshold must be from 0 to 1, got %s", threshold);
  }

  public static EvaluationOptions defaults() {
    return new EvaluationOptions(0.05, 0, false, null, null);
  }

  /** Whether only HMMs can be judged in this way. */
  public boolean needsHmms() {
    return align || against != null || threshold > 0;
  }

  public EvaluationOptions withTolerance(double time) {
    return new EvaluationOptions(time, threshold, align, against, target);
  }

  public EvaluationOptions withThreshold(double confidence) {
    return new EvaluationOptions(tolerance, confidence, align, against, target);
  }

  public EvaluationOptions withAlign(boolean held) {
    return new EvaluationOptions(tolerance, threshold, held, against, target);
  }

  public EvaluationOptions withAgainst(HmmModel background) {
    return new EvaluationOptions(tolerance, threshold, align, background, target);
  }

  public EvaluationOptions withTarget(String label) {
    return new EvaluationOptions(tolerance, threshold, align, against, label);
  }
}
