package dev.earmark.internal.hmm;

import java.io.Serializable;
import java.util.List;

/**
 * How a fit went.
 *
 * @param logLikelihoods of the training data: at the start, then after each iteration. The last is
 *     the fitted model's own.
 * @param converged false if it stopped at the cap on iterations
 * @param parameters the number of free parameters
 */
public record Training(
    List<Double> logLikelihoods, boolean converged, long sequences, long frames, long parameters)
    implements Serializable {
  /** Copies the list. */
  public Training {
    logLikelihoods = List.copyOf(logLikelihoods);
  }

  /** The log-likelihood of the training data under the fitted model. */
  public double logLikelihood() {
    return logLikelihoods.get(logLikelihoods.size() - 1);
  }

  /** The number of updates made. */
  public int iterations() {
    return logLikelihoods.size() - 1;
  }

  /** Akaike's information criterion. Lower is better. */
  public double aic() {
    return 2.0 * parameters - 2 * logLikelihood();
  }

  /** The Bayesian information criterion. Lower is better. */
  public double bic() {
    return parameters * Math.log((double) frames) - 2 * logLikelihood();
  }
}
