package dev.earmark.internal.hmm;

import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.gmm.Floors;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.Listener;
import java.util.List;

/** What every stage of one fit works with. */
record Job(
    Shards<Batch<Transcript>> data,
    DataSummary survey,
    Floors floors,
    HmmOptions options,
    Listener listener) {

  /** The same job on other frames, quietly. */
  Job on(List<Batch<Transcript>> batches) {
    Shards<Batch<Transcript>> others = Shards.of(batches);
    return new Job(others, DataSummary.of(others), floors, options, Listener.SILENT);
  }

  Job with(HmmOptions others) {
    return new Job(data, survey, floors, others, listener);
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

  Fit fit(HmmSet set, List<Double> logLikelihoods, boolean converged) {
    return new Fit(
        set,
        floors,
        new Training(
            logLikelihoods, converged, survey.sequences(), survey.frames(), set.parameters()));
  }
}
