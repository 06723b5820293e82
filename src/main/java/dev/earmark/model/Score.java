package dev.earmark.model;

import dev.earmark.screen.Screening;
import java.io.Serializable;

/**
 * The log-likelihood of one sequence under one HMM. It is a log density, so it may be positive.
 *
 * @param label empty for a lone HMM
 * @param logLikelihood minus infinity if this HMM needs more frames and another does not
 * @param screening what is odd about the sequence, which only a lone HMM says
 */
public record Score(String label, long frames, double logLikelihood, Screening screening)
    implements Serializable {
  /** A score without a screening. */
  public Score(String label, long frames, double logLikelihood) {
    this(label, frames, logLikelihood, Screening.NONE);
  }

  /** The log-likelihood for each frame, which compares across lengths. */
  public double perFrame() {
    return logLikelihood / (double) frames;
  }
}
