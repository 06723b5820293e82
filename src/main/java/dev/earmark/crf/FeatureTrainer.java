package dev.earmark.crf;

import static java.util.Objects.requireNonNullElse;

import dev.earmark.crf.FeatureCrf.Example;
import dev.earmark.internal.crf.Loss;
import dev.earmark.internal.optim.Lbfgs;
import dev.earmark.internal.optim.Stepper;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import dev.earmark.optim.Optimizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Fits a {@link FeatureCrf}: by L-BFGS on all the examples, or by a step for each. */
final class FeatureTrainer<T> {
  private final FeatureCrf<T> start;
  private final List<Example<T>> examples;
  private final CrfOptions options;
  private final long positions;

  FeatureTrainer(FeatureCrf<T> start, List<Example<T>> examples, CrfOptions options) {
    InputException.require(!examples.isEmpty(), "there are no examples; give at least one");
    InputException.require(
        options.forbidden().isEmpty(), "these labels have no names; use FeatureCrf.forbidding");
    options.refuse(
        "on feature functions",
        "hidden",
        "context",
        "edge-frames",
        "batch-frames",
        "hold-out",
        "dropout");
    if (requireNonNullElse(options.optimizer(), Optimizer.LBFGS) == Optimizer.LBFGS) {
      options.refuse("with L-BFGS, which is the `optimizer` here", "learning-rate");
    } else {
      options.refuse("on feature functions, except with L-BFGS", "tolerance");
    }
    this.start = start;
    this.examples = examples;
    this.options = options;
    positions = examples.stream().mapToLong(example -> example.observations().size()).sum();
  }

  FeatureCrf<T> fit() {
    Optimizer optimizer = requireNonNullElse(options.optimizer(), Optimizer.LBFGS);
    int iterations = requireNonNullElse(options.iterations(), 300);
    double[] point = start.weights();
    if (optimizer == Optimizer.LBFGS) {
      double[] l1 = new double[point.length];
      Arrays.fill(l1, options.l1() / positions);
      Lbfgs lbfgs = new Lbfgs((at, gradient) -> cost(examples, at, gradient), point, l1);
      lbfgs.minimize(iterations, options.tolerance(), cost -> {});
      return start.withWeights(lbfgs.point());
    }
    Stepper stepper = optimizer == Optimizer.SGD ? Stepper.sgd() : Stepper.adam(point.length);
    List<Example<T>> order = new ArrayList<>(examples);
    Random random = new Random(options.seed());
    for (int pass = 0; pass < iterations; pass++) {
      double rate =
          requireNonNullElse(options.learningRate(), 0.1) * (iterations - pass) / iterations;
      Collections.shuffle(order, random);
      for (Example<T> example : order) {
        double[] gradient = new double[point.length];
        cost(List.of(example), point, gradient);
        stepper.step(point, gradient, rate);
        stepper.shrink(point, 0, point.length, rate * options.l1() / positions);
      }
    }
    return start.withWeights(point);
  }

  /** The cost for each position, with its L2 penalty, as estimated from some of the examples. */
  private double cost(List<Example<T>> some, double[] point, double[] gradient) {
    FeatureCrf<T> crf = start.withWeights(point);
    Loss.Sum sum = Parallel.fold(some.size(), i -> loss(crf, some.get(i)), Loss.Sum::add);
    double scale = (double) examples.size() / some.size();
    double cost = scale * sum.value;
    for (int k = 0; k < point.length; k++) {
      cost += options.l2() * point[k] * point[k];
      gradient[k] = (scale * sum.gradient[k] + 2 * options.l2() * point[k]) / positions;
    }
    return cost / positions;
  }

  private Loss.Sum loss(FeatureCrf<T> crf, Example<T> example) {
    Labellings free = crf.given(example.observations());
    Labellings held = crf.given(example);
    double[] expected = crf.expectedCounts(example.observations(), free);
    double[] observed = crf.expectedCounts(example.observations(), held);
    Loss.Sum sum = new Loss.Sum(expected.length);
    sum.value = free.logPartition() - held.logPartition();
    Arrays.setAll(sum.gradient, k -> expected[k] - observed[k]);
    return sum;
  }
}
