package dev.earmark.task;

import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.Options;
import dev.earmark.model.HmmModel;
import org.jspecify.annotations.Nullable;

/** How a model is judged. */
public final class EvaluationOptions extends Options<EvaluationOptions> {
  private static final long serialVersionUID = 1;

  private double tolerance = 0.05;
  private double threshold;
  private boolean align;
  private @Nullable HmmModel against;
  private @Nullable String target;

  private EvaluationOptions() {}

  public static EvaluationOptions defaults() {
    return new EvaluationOptions();
  }

  /** How near a boundary must be to count as found, in seconds or a matrix's frames. */
  public double tolerance() {
    return tolerance;
  }

  public EvaluationOptions withTolerance(double time) {
    return with("within", copy -> copy.tolerance = Limits.within("the tolerance", time, 0, 1e9));
  }

  /** The least confidence at which a clip is given a label. */
  public double threshold() {
    return threshold;
  }

  public EvaluationOptions withThreshold(double confidence) {
    return with(
        "threshold", copy -> copy.threshold = Limits.within("the threshold", confidence, 0, 1));
  }

  /** Whether segments are held to each recording's transcript. */
  public boolean align() {
    return align;
  }

  public EvaluationOptions withAlign(boolean held) {
    return with("align", copy -> copy.align = held);
  }

  /**
   * A background model. The equal error rate is then that of the log-likelihood ratio per frame,
   * and otherwise that of the confidence.
   */
  public @Nullable HmmModel against() {
    return against;
  }

  public EvaluationOptions withAgainst(HmmModel background) {
    return with("against", copy -> copy.against = background);
  }

  /** The label of the clips that a lone HMM should accept. */
  public @Nullable String target() {
    return target;
  }

  public EvaluationOptions withTarget(String label) {
    return with("target", copy -> copy.target = TextFiles.tidy(label));
  }

  /** Whether a CRF cannot be judged in this way. */
  public boolean needsHmms() {
    return align || against != null || threshold > 0;
  }
}
