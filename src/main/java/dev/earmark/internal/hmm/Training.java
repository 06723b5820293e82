package dev.earmark.internal.hmm;

import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.gmm.Floors;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.Listener;
import dev.earmark.optim.Fit;
import dev.earmark.optim.Optimizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What every stage of one fit works with. */
record Training(
    Shards<Batch<Transcript>> data,
    DataSummary survey,
    Floors floors,
    HmmOptions options,
    Listener listener) {

  /** The same job, quietly, on a sample in which each excerpt is a sequence. */
  Training on(List<Excerpts.Excerpt> excerpts) {
    List<Sequence<Transcript>> sequences = new ArrayList<>();
    for (Excerpts.Excerpt run : excerpts) {
      sequences.add(new Sequence<>(survey.name(), run.frames(), Transcript.LONE));
    }
    Shards<Batch<Transcript>> others = Shards.of(Batch.pack(sequences, Transcript::equals));
    return new Training(others, DataSummary.of(others), floors, options, Listener.SILENT);
  }

  Training with(HmmOptions others) {
    return new Training(data, survey, floors, others, listener);
  }

  HmmStatistics expect(HmmSet set) {
    return Expectation.of(set, data, survey.origin());
  }

  double switchCost() {
    return survey.isLone() ? 0 : options.switchCost(survey.switchCost());
  }

  /** The gain in log-likelihood below which an iteration counts as no progress. */
  double leastGain() {
    return options.tolerance() * survey.frames() * survey.dimensions();
  }

  /** The result, from the log-likelihoods at the start and after each iteration. */
  Fit<HmmSet> fit(HmmSet set, List<Double> logLikelihoods, boolean converged) {
    int iterations = logLikelihoods.size() - 1;
    List<Double> costs =
        logLikelihoods.stream().map(total -> -total / (double) survey.frames()).toList();
    return new Fit<>(
        set,
        settings(),
        survey.sequences(),
        survey.frames(),
        logLikelihoods.get(iterations),
        set.parameters(),
        costs,
        iterations,
        converged,
        Double.NaN);
  }

  /** The settings that have a bearing on the fit. The shape shows in the model itself. */
  private Map<String, String> settings() {
    boolean gradient = options.trainer() == HmmOptions.Trainer.GRADIENT;
    boolean minibatches = gradient && options.optimizer() != Optimizer.LBFGS;
    Map<String, String> used = new LinkedHashMap<>();
    used.put("trainer", Suggestions.spelling(options.trainer()));
    used.put("optimizer", gradient ? Suggestions.spelling(options.optimizer()) : "");
    used.put("learning-rate", minibatches ? Double.toString(options.learningRate()) : "");
    used.put("batch-size", minibatches ? Integer.toString(options.batchSize()) : "");
    used.put("iterations", Integer.toString(options.iterations()));
    used.put("tolerance", Double.toString(options.tolerance()));
    used.put("variance-floor", Double.toString(floors.share()));
    used.put("smoothing", floors.added() == 0 ? "" : Double.toString(floors.added()));
    used.put(
        "freeze",
        options.frozen().stream()
            .sorted()
            .map(Suggestions::spelling)
            .collect(Collectors.joining(",")));
    used.put("mmi", options.mmiIterations() == 0 ? "" : Integer.toString(options.mmiIterations()));
    used.put(
        "speeds", options.speeds().stream().map(String::valueOf).collect(Collectors.joining(",")));
    used.put("seed", Long.toString(options.seed()));
    used.values().removeIf(String::isEmpty);
    return used;
  }
}
