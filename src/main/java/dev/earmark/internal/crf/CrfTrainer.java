package dev.earmark.internal.crf;

import dev.earmark.crf.CrfOptions;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.optim.Lbfgs;
import dev.earmark.internal.optim.Objective;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.optim.Optimizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/**
 * Fits a CRF to sequences whose targets are a label index, or {@link Crf#UNKNOWN}, for each frame.
 * It minimises the negative log-likelihood plus {@code l1 * |w| + l2 * w^2} for every weight.
 */
public final class CrfTrainer {
  static final String STAGE = "fitting the CRF";

  private final Shards<Batch<short[]>> data;
  private final CrfOptions options;
  private final Listener listener;

  /** Nothing is read until a fit starts. */
  public CrfTrainer(Shards<Batch<short[]>> data, CrfOptions options, Listener listener) {
    this.data = data;
    this.options = options;
    this.listener = listener;
  }

  /** Fits a new CRF with these labels. */
  public CrfFit fit(List<String> labels) {
    LabelCounts census = LabelCounts.of(data, labels.size());
    InputException.require(
        Arrays.stream(census.frames).filter(frames -> frames > 0).count() >= 2,
        "fewer than two labels have any frames; a CRF needs examples of at least two");
    for (int label = 0; label < labels.size(); label++) {
      if (census.frames[label] == 0) {
        listener.warn("no frame has the label '" + labels.get(label) + "', so it cannot be learnt");
      }
    }
    Shape shape = Plan.shape(options, census);
    double[] weights =
        shape.hidden() == 0
            ? new double[shape.weightCount()]
            : NeuralScorer.initialWeights(shape, new SplittableRandom(options.seed()));
    for (int pair = 0; pair < labels.size() * labels.size(); pair++) {
      weights[pair] = census.logTransition(pair / labels.size(), pair % labels.size());
    }
    Scaling scaling = Scaling.measure(data, shape.dimensions(), shape.hidden() > 0);
    return fit(new Crf(labels, shape, scaling, weights), census);
  }

  /** Goes on from a CRF, keeping its labels, shape, scaling and forbidden transitions. */
  public CrfFit refit(Crf start) {
    LabelCounts census = LabelCounts.of(data, start.labels().size());
    Shape shape = start.shape();
    shape.requireDimensions(census.dimensions);
    InputException.require(census.knownFrames() > 0, "no frame has a known label; label some");
    InputException.require(
        (options.hidden() == null || options.hidden() == shape.hidden())
            && (options.context() == null || options.context() == shape.context()),
        "the starting model has `hidden %d` and `context %d`, which cannot change; leave them out",
        shape.hidden(),
        shape.context());
    return fit(start, census);
  }

  private CrfFit fit(Crf given, LabelCounts census) {
    Crf start = forbid(given);
    census.requireAllowed(start);
    Plan plan = Plan.of(options, start.shape(), census.knownFrames());
    Outcome outcome =
        plan.optimizer() == Optimizer.LBFGS
            ? quasiNewton(start, plan, census.knownFrames())
            : new Minibatches(data, census, options, plan, start).train(listener);
    InputException.require(
        Arrays.stream(outcome.crf.point()).allMatch(w -> Math.abs(w) <= Crf.LARGEST_WEIGHT),
        "the weights grew without bound; lower `learning-rate`, or raise `l2`");
    return new CrfFit(
        outcome.crf,
        plan.describe(options, start.shape()),
        census.sequences,
        census.knownFrames(),
        Math.min(0, -requirePossible(loss(outcome.crf, false).value)),
        List.copyOf(outcome.costs),
        outcome.converged,
        outcome.heldOutError);
  }

  /** Where a minimiser ended. */
  record Outcome(Crf crf, List<Double> costs, boolean converged, OptionalDouble heldOutError) {}

  static double requirePossible(double loss) {
    InputException.require(
        Double.isFinite(loss),
        "some labels have no probability at all; lower `learning-rate`, or forbid fewer transitions");
    return loss;
  }

  private Crf forbid(Crf crf) {
    double[] weights = crf.weights();
    List<String> labels = crf.labels();
    for (CrfOptions.Transition transition : options.forbidden()) {
      int from = index(transition.from(), labels);
      weights[from * labels.size() + index(transition.to(), labels)] = Double.NEGATIVE_INFINITY;
    }
    return crf.withWeights(weights);
  }

  private static int index(String label, List<String> labels) {
    if (!labels.contains(label)) {
      throw InputException.of(
          "a forbidden transition names the label '%s', which the data lacks; %s",
          label, Suggestions.remedy(label, labels));
    }
    return labels.indexOf(label);
  }

  private Outcome quasiNewton(Crf start, Plan plan, long frames) {
    double[] l1 = new double[start.shape().weightCount()];
    Arrays.fill(l1, options.l1() / frames);
    Lbfgs lbfgs = new Lbfgs(objective(start), start.point(), l1);
    requirePossible(lbfgs.value());
    List<Double> costs = new ArrayList<>();
    boolean converged =
        lbfgs.minimize(
            plan.iterations(),
            options.tolerance(),
            cost -> {
              costs.add(cost);
              listener.progress(STAGE, costs.size(), plan.iterations());
            });
    return new Outcome(start.withWeights(lbfgs.point()), costs, converged, OptionalDouble.empty());
  }

  /** The cost for each known frame, with its L2 penalty, as a function of a CRF's weights. */
  public Objective objective(Crf crf) {
    return (point, gradient) -> {
      Loss.Sum sum = loss(crf.withWeights(point), true);
      double cost = sum.value;
      for (int i = 0; i < point.length; i++) {
        cost += options.l2() * point[i] * point[i];
        gradient[i] = (sum.gradient[i] + 2 * options.l2() * point[i]) / sum.knownFrames;
      }
      return cost / sum.knownFrames;
    };
  }

  private Loss.Sum loss(Crf crf, boolean withGradient) {
    Loss loss = new Loss(crf, withGradient, 0);
    return data.fold(batch -> loss.of(Piece.of(batch, crf.shape().context())), Loss.Sum::add);
  }
}
