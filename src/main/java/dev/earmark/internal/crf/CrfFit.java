package dev.earmark.internal.crf;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * A fitted CRF and how its training went.
 *
 * @param options the options as they were settled, by their names on the command line
 * @param frames the frames with a known label
 * @param logLikelihood log p(labels | frames) of all the data under {@code crf}, with no penalty
 * @param costs the training objective for each frame, after each iteration
 * @param converged false if training stopped at its cap of iterations
 * @param heldOutError the expected share of wrong labels in the held-out frames, if any were
 */
public record CrfFit(
    Crf crf,
    Map<String, String> options,
    long sequences,
    long frames,
    double logLikelihood,
    List<Double> costs,
    boolean converged,
    OptionalDouble heldOutError) {}
