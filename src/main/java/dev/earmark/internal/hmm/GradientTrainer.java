package dev.earmark.internal.hmm;

import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.gmm.Probabilities;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.optim.Lbfgs;
import dev.earmark.internal.optim.Objective;
import dev.earmark.internal.optim.Stepper;
import dev.earmark.math.InputException;
import dev.earmark.optim.Fit;
import dev.earmark.optim.Optimizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Maximises the likelihood by its gradient, which the Baum-Welch statistics give. */
final class GradientTrainer {
  private GradientTrainer() {}

  static Fit<HmmSet> fit(Training job, HmmSet start) {
    HmmSpace space = new HmmSpace(start, job.floors(), job.options().frozen());
    double first = job.expect(space.at(new double[space.size()])).checked().logLikelihood;
    List<Double> history = new ArrayList<>(List.of(first));
    return job.options().optimizer() == Optimizer.LBFGS
        ? wholeSet(job, space, history)
        : minibatches(job, space, history);
  }

  /** The cost: minus the log-likelihood in the statistics, for each of so many frames. */
  static Objective cost(HmmSpace space, Function<HmmSet, HmmStatistics> expect, double frames) {
    return (point, gradient) -> {
      HmmSet set;
      try {
        set = space.at(point);
      } catch (InputException overflowed) {
        return Double.POSITIVE_INFINITY;
      }
      HmmStatistics statistics = expect.apply(set);
      Probabilities.addScaled(-1 / frames, space.gradient(set, statistics, point), gradient);
      return -statistics.logLikelihood / frames;
    };
  }

  private static Fit<HmmSet> wholeSet(Training job, HmmSpace space, List<Double> history) {
    double frames = (double) job.survey().frames();
    int cap = job.options().iterations();
    Lbfgs search = new Lbfgs(cost(space, job::expect, frames), new double[space.size()]);
    // A quasi-Newton step gains less than an EM step at the same distance from the top.
    boolean converged =
        search.minimize(
            cap,
            0.1 * job.leastGain() / frames,
            cost -> {
              job.listener().progress("fitting", history.size(), cap);
              history.add(-cost * frames);
            });
    return job.fit(space.at(search.point()), history, converged);
  }

  /** An epoch that loses likelihood is undone, and the learning rate halved. */
  private static Fit<HmmSet> minibatches(Training job, HmmSpace space, List<Double> history) {
    HmmOptions options = job.options();
    Random random = new Random(options.seed());
    Objective whole = cost(space, job::expect, 1);
    Stepper stepper = stepper(options, space);
    double[] best = new double[space.size()];
    double rate = options.learningRate();
    int quiet = 0;
    while (quiet < 3 && history.size() <= options.iterations()) {
      job.listener().progress("fitting", history.size() - 1, options.iterations());
      double[] point = best.clone();
      for (int shard : shuffled(job.data().count(), random)) {
        List<Sequence<Transcript>> sequences = new ArrayList<>(job.data().get(shard).sequences());
        Collections.shuffle(sequences, random);
        for (int from = 0; from < sequences.size(); from += options.batchSize()) {
          int to = Math.min(sequences.size(), from + options.batchSize());
          step(job, space, Batch.of(sequences.subList(from, to)), stepper, rate, point);
        }
      }
      double before = history.get(history.size() - 1);
      double after = -whole.evaluate(point, new double[point.length]);
      quiet = Math.abs(after - before) < 0.1 * job.leastGain() ? quiet + 1 : 0;
      if (after > before) {
        best = point;
      } else {
        rate /= 2;
        stepper = stepper(options, space);
      }
      history.add(after > before ? after : before);
    }
    return job.fit(space.at(best), history, quiet == 3);
  }

  private static Stepper stepper(HmmOptions options, HmmSpace space) {
    return options.optimizer() == Optimizer.ADAM ? Stepper.adam(space.size()) : Stepper.sgd();
  }

  private static List<Integer> shuffled(int count, Random random) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(order, random);
    return order;
  }

  /** Each slope is clipped to 1, so that an outlier cannot throw a narrow component far away. */
  private static void step(
      Training job,
      HmmSpace space,
      Batch<Transcript> batch,
      Stepper stepper,
      double rate,
      double[] point) {
    double[] origin = job.survey().origin();
    double[] gradient = new double[point.length];
    Objective cost =
        cost(space, set -> Expectation.of(set, batch, origin, 1), batch.frames().count());
    if (Double.isFinite(cost.evaluate(point, gradient))) {
      Arrays.setAll(gradient, i -> Math.max(-1, Math.min(1, gradient[i])));
      stepper.step(point, gradient, rate);
    }
  }
}
