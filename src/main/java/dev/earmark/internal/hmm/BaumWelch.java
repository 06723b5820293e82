package dev.earmark.internal.hmm;

import dev.earmark.gmm.Parameter;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.optim.Fit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** Expectation and maximisation, in turns. */
final class BaumWelch {
  private BaumWelch() {}

  /**
   * Maximum likelihood, until the job's tolerance or its cap on iterations. A lone HMM that is left
   * to converge gets there with {@link Momentum}; a given number of updates are plain ones.
   */
  static Fit<HmmSet> fit(Training job, HmmSet start) {
    HmmOptions options = job.options();
    if (start.isLone()
        && !options.has("iterations")
        && options.tolerance() > 0
        && job.floors().added() == 0) {
      Momentum search = new Momentum(job, start, options.frozen());
      List<Double> history = new ArrayList<>(List.of(search.logLikelihood()));
      boolean converged = false;
      while (!converged && history.size() <= options.iterations()) {
        job.listener().progress("fitting", history.size() - 1, options.iterations());
        converged = search.step();
        history.add(search.logLikelihood());
      }
      return job.fit(search.set(), history, converged);
    }
    return iterate(job, start, (set, counts) -> maximise(job, set, counts, job.options().frozen()));
  }

  /** Maximum a posteriori means, with the start as the prior. */
  static Fit<HmmSet> adapt(Training job, HmmSet prior) {
    double priorFrames = job.options().priorFrames();
    return iterate(
        job,
        prior,
        (set, counts) -> counts.update(prior, (unit, hmm) -> unit.adapt(hmm, priorFrames)));
  }

  /** A few updates of everything, as part of a start. */
  static HmmSet warm(Training job, HmmSet start, int iterations) {
    HmmSet set = start;
    for (int iteration = 0; iteration < iterations; iteration++) {
      job.listener().progress("starting", iteration, 0);
      set = maximise(job, set, job.expect(set).checked(), Set.of());
    }
    return set;
  }

  static HmmSet maximise(Training job, HmmSet set, HmmStatistics counts, Set<Parameter> frozen) {
    return counts.update(set, (unit, hmm) -> unit.reestimate(hmm, job.floors(), frozen));
  }

  private static Fit<HmmSet> iterate(
      Training job, HmmSet start, BiFunction<HmmSet, HmmStatistics, HmmSet> update) {
    HmmSet set = start;
    HmmStatistics counts = job.expect(set).checked();
    List<Double> history = new ArrayList<>(List.of(counts.logLikelihood));
    boolean converged = false;
    while (!converged && history.size() <= job.options().iterations()) {
      job.listener().progress("fitting", history.size() - 1, job.options().iterations());
      double before = counts.logLikelihood;
      HmmSet next = update.apply(set, counts);
      HmmStatistics nextCounts = job.expect(next).checked();
      // Smoothed variances are not the likeliest, so such an update can lose. It is then dropped.
      if (nextCounts.logLikelihood > before || job.floors().added() == 0) {
        set = next;
        counts = nextCounts;
      }
      history.add(counts.logLikelihood);
      converged = Math.abs(counts.logLikelihood - before) < job.leastGain();
    }
    return job.fit(set, history, converged);
  }
}
