package dev.earmark.task;

import dev.earmark.hmm.HmmOptions;
import dev.earmark.internal.hmm.Fit;
import dev.earmark.internal.hmm.Training;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.model.Provenance;
import dev.earmark.optim.Optimizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Records the options that had a bearing on a fit of HMMs. The shape shows in the model itself. */
final class HmmProvenance {
  private HmmProvenance() {}

  /** {@code origin} is "init" or "adapt" for a fit from a given model, and otherwise empty. */
  static Provenance of(HmmOptions options, Fit fit, List<Double> speeds, String origin) {
    Map<String, String> used = new LinkedHashMap<>();
    used.put("start", origin.isEmpty() ? Suggestions.spelling(options.start()) : origin);
    used.put("restarts", origin.isEmpty() ? Integer.toString(options.restarts()) : "");
    used.put("prior-frames", origin.equals("adapt") ? Double.toString(options.priorFrames()) : "");
    used.put("trainer", Suggestions.spelling(options.trainer()));
    if (options.trainer() == HmmOptions.Trainer.GRADIENT) {
      used.put("optimizer", Suggestions.spelling(options.optimizer()));
      if (options.optimizer() != Optimizer.LBFGS) {
        used.put("learning-rate", Double.toString(options.learningRate()));
        used.put("batch-size", Integer.toString(options.batchSize()));
      }
    }
    used.put("iterations", Integer.toString(options.iterations()));
    used.put("tolerance", Double.toString(options.tolerance()));
    used.put("variance-floor", Double.toString(fit.floors().share()));
    used.put("smoothing", fit.floors().added() == 0 ? "" : Double.toString(fit.floors().added()));
    used.put(
        "freeze",
        options.frozen().stream()
            .sorted()
            .map(Suggestions::spelling)
            .collect(Collectors.joining(",")));
    used.put("mmi", options.mmiIterations() == 0 ? "" : Integer.toString(options.mmiIterations()));
    used.put("speeds", speeds.stream().map(String::valueOf).collect(Collectors.joining(",")));
    used.put("seed", Long.toString(options.seed()));
    used.values().removeIf(String::isEmpty);
    Training training = fit.training();
    List<Double> costs =
        training.logLikelihoods().stream()
            .map(total -> -total / (double) training.frames())
            .toList();
    return new Provenance(
        used, training.sequences(), training.frames(), costs, training.converged());
  }
}
