package dev.earmark.hmm;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Parameter;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import dev.earmark.optim.Optimizer;
import java.io.Serializable;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How to fit HMMs. Immutable: each {@code with} method checks its value and returns a copy. */
public final class HmmOptions implements Serializable, Cloneable {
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
  private int components = 3;
  private Covariance covariance = Covariance.DIAGONAL;
  private @Nullable Topology topology;
  private Start start = Start.AUTO;
  private int restarts = 1;
  private Trainer trainer = Trainer.EM;
  private Optimizer optimizer = Optimizer.LBFGS;
  private @Nullable Double learningRate;
  private int batchSize = 8;
  private @Nullable Integer iterations;
  private @Nullable Double tolerance;
  private Set<Parameter> frozen = Set.of();
  private int mmiIterations = 0;
  private double priorFrames = 10;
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

  /** Sets {@link #states()}. */
  public HmmOptions withStates(int states) {
    return with(copy -> copy.states = Limits.within("states", states, 1, Limits.STATES));
  }

  /** The number of Gaussians in each state. */
  public int components() {
    return components;
  }

  /** Sets {@link #components()}. */
  public HmmOptions withComponents(int components) {
    return with(
        copy -> copy.components = Limits.within("components", components, 1, Limits.COMPONENTS));
  }

  /** The shape of the covariances. */
  public Covariance covariance() {
    return covariance;
  }

  /** Sets {@link #covariance()}. */
  public HmmOptions withCovariance(Covariance covariance) {
    return with(copy -> copy.covariance = covariance);
  }

  /** The moves allowed: ergodic for a lone HMM and left to right for labels, unless set. */
  public Topology topology() {
    return topology != null ? topology : labelled ? Topology.LEFT_RIGHT : Topology.ERGODIC;
  }

  /** Sets {@link #topology()}. */
  public HmmOptions withTopology(Topology topology) {
    return with(copy -> copy.topology = topology);
  }

  /** How a model is started. */
  public Start start() {
    return start;
  }

  /** Sets {@link #start()}. */
  public HmmOptions withStart(Start start) {
    return with(copy -> copy.start = start);
  }

  /** The number of starts, of which the likeliest fit is kept. */
  public int restarts() {
    return restarts;
  }

  /** Sets {@link #restarts()}. */
  public HmmOptions withRestarts(int restarts) {
    return with(copy -> copy.restarts = Limits.within("restarts", restarts, 1, 10_000));
  }

  /** How the likelihood is maximised. */
  public Trainer trainer() {
    return trainer;
  }

  /** Sets {@link #trainer()}. */
  public HmmOptions withTrainer(Trainer trainer) {
    return with(copy -> copy.trainer = trainer);
  }

  /** How the gradient trainer steps. */
  public Optimizer optimizer() {
    return optimizer;
  }

  /** Sets {@link #optimizer()}. */
  public HmmOptions withOptimizer(Optimizer optimizer) {
    return with(copy -> copy.optimizer = optimizer);
  }

  /** The size of a minibatch step: 0.5 for SGD and 0.02 for Adam, unless set. */
  public double learningRate() {
    return learningRate != null ? learningRate : optimizer == Optimizer.ADAM ? 0.02 : 0.5;
  }

  /** Sets {@link #learningRate()}. */
  public HmmOptions withLearningRate(double learningRate) {
    return with(copy -> copy.learningRate = within("the learning rate", learningRate, 1e-12, 1e3));
  }

  /** The most sequences in a minibatch. */
  public int batchSize() {
    return batchSize;
  }

  /** Sets {@link #batchSize()}. */
  public HmmOptions withBatchSize(int batchSize) {
    return with(copy -> copy.batchSize = Limits.within("the batch size", batchSize, 1, 1_000_000));
  }

  /** The cap on updates or epochs: 100 for EM and 200 for gradients, unless set. */
  public int iterations() {
    return iterations != null ? iterations : trainer == Trainer.EM ? 100 : 200;
  }

  /** Sets {@link #iterations()}. */
  public HmmOptions withIterations(int iterations) {
    return with(copy -> copy.iterations = Limits.within("iterations", iterations, 0, 10_000_000));
  }

  /** Fitting stops when an iteration gains less than this for each frame and dimension. */
  public double tolerance() {
    return tolerance != null ? tolerance : labelled ? 2e-3 : 2e-5;
  }

  /** Sets {@link #tolerance()}. */
  public HmmOptions withTolerance(double tolerance) {
    return with(copy -> copy.tolerance = within("the tolerance", tolerance, 0, 1e6));
  }

  /** The parameters that training leaves as they start. */
  public Set<Parameter> frozen() {
    return frozen;
  }

  /** Sets {@link #frozen()}. */
  public HmmOptions withFrozen(Set<Parameter> frozen) {
    return with(copy -> copy.frozen = Set.copyOf(frozen));
  }

  /** The number of discriminative steps after the fit. */
  public int mmiIterations() {
    return mmiIterations;
  }

  /** Sets {@link #mmiIterations()}. */
  public HmmOptions withMmiIterations(int mmiIterations) {
    return with(
        copy -> copy.mmiIterations = Limits.within("MMI iterations", mmiIterations, 0, 10_000));
  }

  /** In adaptation, the number of frames that each mean of the prior counts as. */
  public double priorFrames() {
    return priorFrames;
  }

  /** Sets {@link #priorFrames()}. */
  public HmmOptions withPriorFrames(double priorFrames) {
    return with(copy -> copy.priorFrames = within("the prior frames", priorFrames, 0, 1e12));
  }

  /** The seed of every random choice. */
  public long seed() {
    return seed;
  }

  /** Sets {@link #seed()}. */
  public HmmOptions withSeed(long seed) {
    return with(copy -> copy.seed = seed);
  }

  /** The least variance as a share of the data's, or {@code usual} unless set. */
  public double varianceFloor(double usual) {
    return varianceFloor != null ? varianceFloor : usual;
  }

  /** Sets {@link #varianceFloor}. Zero leaves only a guard against rounding. */
  public HmmOptions withVarianceFloor(double share) {
    return with(copy -> copy.varianceFloor = within("the variance floor", share, 0, 100));
  }

  /**
   * The share of the data's variance that EM adds to each estimate, or {@code usual} unless set.
   * Wider Gaussians carry over better to new voices and rooms.
   */
  public double smoothing(double usual) {
    return smoothing != null ? smoothing : usual;
  }

  /** Sets {@link #smoothing}. */
  public HmmOptions withSmoothing(double share) {
    return with(copy -> copy.smoothing = within("the smoothing", share, 0, 100));
  }

  /** The {@link HmmSet#switchCost} of new HMMs for labels, or {@code usual} unless set. */
  public double switchCost(double usual) {
    return switchCost != null ? switchCost : usual;
  }

  /** Sets {@link #switchCost}. */
  public HmmOptions withSwitchCost(double cost) {
    return with(copy -> copy.switchCost = within("the switch cost", cost, 0, 1e6));
  }

  /** These options with the defaults for labels, or for a lone HMM. */
  public HmmOptions forLabels(boolean labelled) {
    return with(copy -> copy.labelled = labelled);
  }

  private HmmOptions with(Consumer<HmmOptions> change) {
    try {
      HmmOptions copy = (HmmOptions) super.clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  private static double within(String name, double value, double min, double max) {
    InputException.require(
        value >= min && value <= max, "%s must be from %s to %s, got %s", name, min, max, value);
    return value;
  }
}
