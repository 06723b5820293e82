package dev.earmark.optim;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A fitted model, and how the fit went.
 *
 * @param options the settings that had a bearing on it, by their names in a config file
 * @param logLikelihood of the training data under this model, with no penalty
 * @param parameters the number of free parameters
 * @param costs the training objective for each frame, as it fell
 * @param converged false if training stopped at its cap on iterations
 * @param heldOutError the expected share of wrong labels in held-out frames, or NaN without any
 */
public record Fit<M>(
    M model,
    Map<String, String> options,
    long sequences,
    long frames,
    double logLikelihood,
    long parameters,
    List<Double> costs,
    int iterations,
    boolean converged,
    double heldOutError) {
  /** Copies the options, in their order, and the costs. */
  public Fit {
    options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    costs = List.copyOf(costs);
  }

  /** The same fit, for the model in another form. */
  public <N> Fit<N> withModel(N other) {
    return new Fit<>(
        other,
        options,
        sequences,
        frames,
        logLikelihood,
        parameters,
        costs,
        iterations,
        converged,
        heldOutError);
  }

  /** The same fit, with more settings on record. */
  public Fit<M> withOptions(Map<String, String> more) {
    Map<String, String> all = new LinkedHashMap<>(options);
    all.putAll(more);
    return new Fit<>(
        model,
        all,
        sequences,
        frames,
        logLikelihood,
        parameters,
        costs,
        iterations,
        converged,
        heldOutError);
  }

  /** Akaike's information criterion. Lower is better. */
  public double aic() {
    return 2.0 * parameters - 2 * logLikelihood;
  }

  /** The Bayesian information criterion. Lower is better. */
  public double bic() {
    return parameters * Math.log((double) frames) - 2 * logLikelihood;
  }

  /** The fit with the lowest BIC. */
  public static <M> Fit<M> best(List<Fit<M>> fits) {
    return Collections.min(fits, Comparator.comparingDouble(Fit::bic));
  }
}
