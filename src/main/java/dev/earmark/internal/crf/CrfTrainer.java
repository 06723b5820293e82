package dev.earmark.internal.crf;

import dev.earmark.crf.CrfOptions;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.optim.Lbfgs;
import dev.earmark.internal.optim.Objective;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.optim.Fit;
import dev.earmark.optim.Optimizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Fits a CRF to sequences whose targets are {@link Targets}. It minimises the negative
 * log-likelihood plus {@code l1 * |w| + l2 * w^2} for every weight.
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
  public Fit<Crf> fit(List<String> labels) {
    return fit(labels, false);
  }

  /** The same. On bare spectra the default is a network, however few the frames. */
  public Fit<Crf> fit(List<String> labels, boolean spectra) {
    LabelCounts counts = LabelCounts.of(data, labels.size());
    InputException.require(
        Arrays.stream(counts.frames).filter(frames -> frames > 0).count() >= 2,
        "fewer than two labels have any frames; a CRF needs examples of at least two");
    for (int label = 0; label < labels.size(); label++) {
      if (counts.frames[label] == 0) {
        listener.warn("no frame has the label '" + labels.get(label) + "', so it cannot be learnt");
      }
    }
    Shape shape = Schedule.shape(options, counts, spectra);
    double[] weights =
        shape.hidden() == 0
            ? new double[shape.weightCount()]
            : NeuralScorer.initialWeights(shape, new SplittableRandom(options.seed()));
    for (int pair = 0; pair < labels.size() * labels.size(); pair++) {
      weights[pair] = firstTransition(pair / labels.size(), pair % labels.size(), shape, counts);
    }
    Scaling scaling = Scaling.measure(data, shape.dimensions(), shape.hidden() > 0);
    return fit(new Crf(labels, shape, scaling, weights), counts);
  }

  /** Segments of a label may touch only if some in the data do, lest long ones fall apart. */
  private static double firstTransition(int from, int to, Shape shape, LabelCounts counts) {
    if (from == to && !shape.states().hasEdges(from)) {
      return counts.logStay(from);
    }
    return from != to || counts.touches(from)
        ? counts.logChange(from, to)
        : Double.NEGATIVE_INFINITY;
  }

  /** Goes on from a CRF, keeping its labels, shape, scaling and forbidden transitions. */
  public Fit<Crf> refit(Crf start) {
    LabelCounts counts = LabelCounts.of(data, start.labels().size());
    Shape shape = start.shape();
    shape.requireDimensions(counts.dimensions);
    InputException.require(counts.knownFrames() > 0, "no frame has a known label; label some");
    InputException.require(
        (options.hidden() == null || options.hidden() == shape.hidden())
            && (options.context() == null || options.context() == shape.context()),
        "the starting model has `hidden %d` and `context %d`, which cannot change; leave them out",
        shape.hidden(),
        shape.context());
    options.refuse("with a starting model, which has its own states", "edge-frames");
    double[] weights = start.weights();
    for (int label = 0; label < shape.labels(); label++) {
      if (counts.touches(label) && shape.states().hasEdges(label) && !start.mayTouch(label)) {
        weights[label * shape.labels() + label] = counts.logChange(label, label);
      }
    }
    return fit(new Crf(start.labels(), shape, start.scaling(), weights), counts);
  }

  private Fit<Crf> fit(Crf given, LabelCounts counts) {
    Crf start = forbid(given);
    counts.requireAllowed(start);
    for (int label = 0; label < start.labels().size(); label++) {
      if (counts.touches(label) && !start.mayTouch(label)) {
        listener.warn(
            "segments of '"
                + start.labels().get(label)
                + "' touch, but this CRF will tag them as one");
      }
    }
    Schedule schedule = Schedule.of(options, start.shape(), counts.knownFrames());
    Minimum minimum =
        schedule.optimizer() == Optimizer.LBFGS
            ? quasiNewton(start, schedule, counts.knownFrames())
            : new Minibatches(data, counts, options, schedule, start).train(listener);
    InputException.require(
        Arrays.stream(minimum.crf.point()).allMatch(w -> Math.abs(w) <= Crf.LARGEST_WEIGHT),
        "the weights grew without bound; lower `learning-rate`, or raise `l2`");
    return new Fit<>(
        minimum.crf,
        schedule.describe(options, start.shape()),
        counts.sequences,
        counts.knownFrames(),
        Math.min(0, -requirePossible(loss(minimum.crf, false).value)),
        start.shape().weightCount(),
        minimum.costs,
        minimum.costs.size(),
        minimum.converged,
        minimum.heldOutError);
  }

  /** Where a minimiser ended. */
  record Minimum(Crf crf, List<Double> costs, boolean converged, double heldOutError) {}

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

  private Minimum quasiNewton(Crf start, Schedule schedule, long frames) {
    double[] l1 = new double[start.shape().weightCount()];
    Arrays.fill(l1, options.l1() / frames);
    Lbfgs lbfgs = new Lbfgs(objective(start), start.point(), l1);
    requirePossible(lbfgs.value());
    List<Double> costs = new ArrayList<>();
    boolean converged =
        lbfgs.minimize(
            schedule.iterations(),
            options.tolerance(),
            cost -> {
              costs.add(cost);
              listener.progress(STAGE, costs.size(), schedule.iterations());
            });
    return new Minimum(start.withWeights(lbfgs.point()), costs, converged, Double.NaN);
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
    Loss loss = Loss.ofSequences(crf, withGradient);
    return data.fold(batch -> loss.of(Piece.of(batch, crf)), Loss.Sum::add);
  }
}
