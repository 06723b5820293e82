package dev.earmark.internal.hmm;

import dev.earmark.gmm.Parameter;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.optim.Lbfgs;
import dev.earmark.internal.optim.Objective;
import dev.earmark.optim.Fit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Maximum mutual information: raises the probability of each transcript against all its rivals. The
 * gradient is that of the likelihood held to the transcript, less that of the likelihood left free.
 */
final class MmiTrainer {
  /** Log scores are scaled by this over the dimensions, so that rivals are not ruled out. */
  private static final double SHARPNESS = 0.8;

  /** The share of plain likelihood kept in the objective, against overfitting. */
  private static final double LIKELIHOOD_SHARE = 0.02;

  private MmiTrainer() {}

  /** Takes the job's number of MMI steps from a fitted set. */
  static Fit<HmmSet> refine(Training job, Fit<HmmSet> start) {

    // Free variances would shrink to the training voices, and lose more on new ones than MMI gains.
    Set<Parameter> frozen = EnumSet.of(Parameter.COVARIANCES);
    frozen.addAll(job.options().frozen());
    HmmSpace space = new HmmSpace(start.model(), job.floors(), frozen);
    Lbfgs search = new Lbfgs(cost(job, space), new double[space.size()]);
    int steps = job.options().mmiIterations();
    for (int step = 0; step < steps && search.step(); step++) {
      job.listener().progress("MMI", step + 1, steps);
    }
    HmmSet refined = space.at(search.point());
    List<Double> history = new ArrayList<>();
    start.costs().forEach(cost -> history.add(-cost * (double) start.frames()));
    history.add(job.expect(refined).checked().logLikelihood);
    return job.fit(refined, history, start.converged()).withOptions(start.options());
  }

  static Objective cost(Training job, HmmSpace space) {
    Shards<Batch<Transcript>> data = job.data();
    double[] origin = job.survey().origin();
    double scale = Math.min(1, SHARPNESS / origin.length);
    return GradientTrainer.cost(
        space,
        set -> data.fold(batch -> contrast(set, batch, origin, scale), HmmStatistics::merge),
        (double) job.survey().frames());
  }

  private static HmmStatistics contrast(
      HmmSet set, Batch<Transcript> batch, double[] origin, double scale) {
    Transcript transcript = batch.sequences().get(0).target();
    UnitGraph rivals =
        transcript.labels().size() == 1 && !set.unitsOf(transcript).contains(set.silenceUnit())
            ? UnitGraph.choice(set, transcript.pauses())
            : UnitGraph.loop(set);
    HmmStatistics contrast =
        new HmmStatistics()
            .add(1 + LIKELIHOOD_SHARE, Expectation.of(set, batch, origin, scale))
            .add(-1, new Expectation(rivals, origin, scale).over(batch));
    // The counts are the gradient for the scaled scores.
    contrast.logLikelihood /= scale;
    return contrast;
  }
}
