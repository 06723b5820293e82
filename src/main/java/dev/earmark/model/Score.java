package dev.earmark.model;

import java.io.Serializable;

/**
 * The log-likelihood of one sequence under one HMM. It is a log density, so it may be positive.
 *
 * @param label empty for a lone HMM
 * @param logLikelihood minus infinity if this HMM needs more frames and another does not
 */
public record Score(String label, long frames, double logLikelihood) implements Serializable {
  /** The log-likelihood for each frame, which compares across lengths. */
  public double perFrame() {
    return logLikelihood / (double) frames;
  }
}
