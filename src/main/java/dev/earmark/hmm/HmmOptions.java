package dev.earmark.hmm;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import dev.earmark.gmm.Parameter;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import dev.earmark.math.Options;
import dev.earmark.optim.Optimizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to fit HMMs. */
public final class HmmOptions extends Options<HmmOptions> {
  private static final long serialVersionUID = 1;

  /** The ways to maximise the likelihood. */
  public enum Trainer {
    EM,
    GRADIENT
  }

  /** The ways to start a model. HMMs for labels always grow by splitting. */
  public enum Start {
    /** The best of several starts after a trial on a sample; splitting if left to right. */
    AUTO,
    /** States and their components from k-means. */
    KMEANS,
    /** States and their components around frames drawn at random. */
    RANDOM,
    /** One Gaussian a state, split until there are enough. */
    SPLIT
  }

  private int states = 5;
  private int mostStates = 5;
  private int components = 3;
  private int mostComponents = 3;
  private Covariance covariance = Covariance.DIAGONAL;
  private @Nullable Topology topology;
  private Start start = Start.AUTO;
  private int restarts = 1;
  private @Nullable Trainer trainer;
  private Optimizer optimizer = Optimizer.LBFGS;
  private @Nullable Double learningRate;
  private int batchSize = 8;
  private @Nullable Integer iterations;
  private @Nullable Double tolerance;
  private Set<Parameter> frozen = Set.of();
  private int mmiIterations = 0;
  private double priorFrames = 10;
  private List<Double> speeds = List.of();
  private int pauses = 300;
  private long seed = 1;
  private @Nullable Double varianceFloor;
  private @Nullable Double smoothing;
  private @Nullable Double switchCost;

  /** Whether there is an HMM for each label, which some defaults follow. */
  private boolean labelled;

  private HmmOptions() {}

  /** Five states of three diagonal Gaussians, fitted by Baum-Welch. */
  public static HmmOptions defaults() {
    return new HmmOptions();
  }

  /** The number of states in each HMM. */
  public int states() {
    return states;
  }

  public HmmOptions withStates(int states) {
    return withStates(states, states);
  }

  /** Tries each number of states in a range, to keep the model with the lowest BIC. */
  public HmmOptions withStates(int fewest, int most) {
    return with(
        "states",
        copy -> {
          copy.states = Limits.within("states", fewest, 1, Limits.STATES);
          copy.mostStates = Limits.within("the end of the range", most, fewest, Limits.STATES);
        });
  }

  /** The number of Gaussians in each state. */
  public int components() {
    return components;
  }

  public HmmOptions withComponents(int components) {
    return withComponents(components, components);
  }

  /** Tries each number of components in a range. */
  public HmmOptions withComponents(int fewest, int most) {
    return with(
        "components",
        copy -> {
          copy.components = Limits.within("components", fewest, 1, Limits.COMPONENTS);
          copy.mostComponents =
              Limits.within("the end of the range", most, fewest, Limits.COMPONENTS);
        });
  }

  /** The options for each shape in the ranges. The last is the largest. */
  public List<HmmOptions> shapes() {
    List<HmmOptions> shapes = new ArrayList<>();
    for (int size = states; size <= mostStates; size++) {
      HmmOptions sized = has("states") ? withStates(size) : this;
      for (int count = components; count <= mostComponents; count++) {
        shapes.add(has("components") ? sized.withComponents(count) : sized);
      }
    }
    return shapes;
  }

  /** The shape of the covariances. */
  public Covariance covariance() {
    return covariance;
  }

  public HmmOptions withCovariance(Covariance covariance) {
    return with("covariance", copy -> copy.covariance = covariance);
  }

  /** The moves allowed: ergodic for a lone HMM and left to right for labels, unless set. */
  public Topology topology() {
    return topology != null ? topology : labelled ? Topology.LEFT_RIGHT : Topology.ERGODIC;
  }

  public HmmOptions withTopology(Topology topology) {
    return with("topology", copy -> copy.topology = topology);
  }

  /** How a model is started. */
  public Start start() {
    return start;
  }

  public HmmOptions withStart(Start start) {
    return with("start", copy -> copy.start = start);
  }

  /** The number of starts, of which the likeliest fit is kept. */
  public int restarts() {
    return restarts;
  }

  public HmmOptions withRestarts(int restarts) {
    return with("restarts", copy -> copy.restarts = Limits.within("restarts", restarts, 1, 10_000));
  }

  /** How the likelihood is maximised: by EM, unless this or an optimizer is set. */
  public Trainer trainer() {
    return trainer != null ? trainer : has("optimizer") ? Trainer.GRADIENT : Trainer.EM;
  }

  public HmmOptions withTrainer(Trainer trainer) {
    return with("trainer", copy -> copy.trainer = trainer);
  }

  /** How the gradient trainer steps. */
  public Optimizer optimizer() {
    return optimizer;
  }

  public HmmOptions withOptimizer(Optimizer optimizer) {
    return with("optimizer", copy -> copy.optimizer = optimizer);
  }

  /** The size of a minibatch step: 0.5 for SGD and 0.02 for Adam, unless set. */
  public double learningRate() {
    return learningRate != null ? learningRate : optimizer == Optimizer.ADAM ? 0.02 : 0.5;
  }

  public HmmOptions withLearningRate(double learningRate) {
    return with(
        "learning-rate",
        copy -> copy.learningRate = Limits.within("the learning rate", learningRate, 1e-12, 1e3));
  }

  /** The most sequences in a minibatch. */
  public int batchSize() {
    return batchSize;
  }

  public HmmOptions withBatchSize(int batchSize) {
    return with(
        "batch-size",
        copy -> copy.batchSize = Limits.within("the batch size", batchSize, 1, 1_000_000));
  }

  /** The cap on updates or epochs: 100 for EM and 200 for gradients, unless set. */
  public int iterations() {
    return iterations != null ? iterations : trainer() == Trainer.EM ? 100 : 200;
  }

  public HmmOptions withIterations(int iterations) {
    return with(
        "iterations",
        copy -> copy.iterations = Limits.within("iterations", iterations, 0, 10_000_000));
  }

  /** Fitting stops when an iteration gains less than this for each frame and dimension. */
  public double tolerance() {
    return tolerance != null ? tolerance : labelled ? 2e-3 : 2e-5;
  }

  public HmmOptions withTolerance(double tolerance) {
    return with(
        "tolerance", copy -> copy.tolerance = Limits.within("the tolerance", tolerance, 0, 1e6));
  }

  /** The parameters that training leaves as they start. */
  public Set<Parameter> frozen() {
    return frozen;
  }

  public HmmOptions withFrozen(Set<Parameter> frozen) {
    return with("freeze", copy -> copy.frozen = Set.copyOf(frozen));
  }

  /** The number of discriminative steps after the fit. */
  public int mmiIterations() {
    return mmiIterations;
  }

  public HmmOptions withMmiIterations(int mmiIterations) {
    return with(
        "mmi",
        copy -> copy.mmiIterations = Limits.within("MMI iterations", mmiIterations, 0, 10_000));
  }

  /** In adaptation, the number of frames that each mean of the prior counts as. */
  public double priorFrames() {
    return priorFrames;
  }

  public HmmOptions withPriorFrames(double priorFrames) {
    return with(
        "prior-frames",
        copy -> copy.priorFrames = Limits.within("the prior frames", priorFrames, 0, 1e12));
  }

  /** The speeds, such as 0.9 and 1.1, at which copies of the recordings also train. */
  public List<Double> speeds() {
    return speeds;
  }

  public HmmOptions withSpeeds(List<Double> factors) {
    factors.forEach(factor -> Limits.within("a speed", factor, 0.5, 2));
    return with(
        "speeds", copy -> copy.speeds = factors.stream().filter(factor -> factor != 1).toList());
  }

  /** About how many clips also train as copies between noisy pauses, in a new model of labels. */
  public int pauses() {
    return pauses;
  }

  public HmmOptions withPauses(int clips) {
    return with(
        "pauses", copy -> copy.pauses = Limits.within("pauses", clips, 0, Integer.MAX_VALUE));
  }

  /** The seed of every random choice. */
  public long seed() {
    return seed;
  }

  public HmmOptions withSeed(long seed) {
    return with("seed", copy -> copy.seed = seed);
  }

  /** The least variance as a share of the data's, or {@code usual} unless set. */
  public double varianceFloor(double usual) {
    return varianceFloor != null ? varianceFloor : usual;
  }

  /** Sets {@link #varianceFloor}. Zero leaves only a guard against rounding. */
  public HmmOptions withVarianceFloor(double share) {
    return with(
        "variance-floor",
        copy -> copy.varianceFloor = Limits.within("the variance floor", share, 0, 100));
  }

  /**
   * The share of the data's variance that EM adds to each estimate, or {@code usual} unless set.
   * Wider Gaussians carry over better to new voices and rooms.
   */
  public double smoothing(double usual) {
    return smoothing != null ? smoothing : usual;
  }

  public HmmOptions withSmoothing(double share) {
    return with(
        "smoothing", copy -> copy.smoothing = Limits.within("the smoothing", share, 0, 100));
  }

  /** The {@link HmmSet#switchCost} of new HMMs for labels, or {@code usual} unless set. */
  public double switchCost(double usual) {
    return switchCost != null ? switchCost : usual;
  }

  public HmmOptions withSwitchCost(double cost) {
    return with(
        "switch-cost", copy -> copy.switchCost = Limits.within("the switch cost", cost, 0, 1e6));
  }

  /** These options with the defaults for labels, or for a lone HMM. */
  public HmmOptions forLabels(boolean labelled) {
    return changed(copy -> copy.labelled = labelled);
  }

  /** Refuses the settings that the chosen way of training does not use. */
  public void requireUsed(boolean adapting) {
    if (adapting) {
      refuse(
          "with `adapt`, which moves only the means",
          "trainer",
          "optimizer",
          "learning-rate",
          "batch-size",
          "smoothing");
      if (mmiIterations == 0) {
        refuse("with `adapt`, which moves only the means", "freeze", "variance-floor");
      }
    } else {
      refuse("without `adapt`", "prior-frames");
    }
    if (trainer() == Trainer.EM) {
      refuse("with `trainer em`", "optimizer");
    }
    if (optimizer == Optimizer.LBFGS) {
      refuse("without `optimizer sgd` or `optimizer adam`", "learning-rate", "batch-size");
    }
  }

  /** Refuses the settings that a model to start from overrules. */
  public void requireShapeOf(HmmSet model) {
    refuse("on a given model", "start", "restarts", "pauses");
    if (trainer() == Trainer.GRADIENT) {
      refuse("on a given model without `trainer em`", "smoothing");
    }
    for (Hmm hmm : model.hmms()) {
      Mixture first = hmm.mixtures().get(0);
      requireSame("states", List.of(hmm.states(), hmm.states()), List.of(states, mostStates));
      requireSame(
          "components",
          List.of(first.components(), first.components()),
          List.of(components, mostComponents));
      requireSame("covariance", first.type(), covariance);
      requireSame(
          "topology", hmm.end() == null ? Topology.ERGODIC : Topology.LEFT_RIGHT, topology());
    }
  }

  private void requireSame(String setting, Object own, Object asked) {
    InputException.require(
        !has(setting) || own.equals(asked),
        "`%s` differs from the given model, whose shape stays; leave it out",
        setting);
  }
}
