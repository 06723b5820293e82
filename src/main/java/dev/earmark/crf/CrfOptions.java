package dev.earmark.crf;

import dev.earmark.internal.crf.LabelStates;
import dev.earmark.internal.crf.Shape;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import dev.earmark.math.Options;
import dev.earmark.optim.Optimizer;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to fit a CRF. A setting that is null has not been given, and is chosen to suit the data. */
public final class CrfOptions extends Options<CrfOptions> {
  private static final long serialVersionUID = 1;

  /** One label directly followed by another. */
  public record Transition(String from, String to) implements Serializable {}

  private @Nullable Integer hidden;
  private @Nullable Integer context;
  private @Nullable Integer edgeFrames;
  private double l1;
  private double l2 = 1;
  private List<Transition> forbidden = List.of();
  private @Nullable Optimizer optimizer;
  private @Nullable Integer iterations;
  private double tolerance = 1e-6;
  private @Nullable Double learningRate;
  private @Nullable Integer batchFrames;
  private @Nullable Double holdOut;
  private @Nullable Double dropout;
  private long seed = 1;

  private CrfOptions() {}

  /** Sizes and training chosen from the data, with an L2 penalty of 1. */
  public static CrfOptions defaults() {
    return new CrfOptions();
  }

  /** The units in each hidden layer; 0 for a linear CRF. */
  public @Nullable Integer hidden() {
    return hidden;
  }

  public CrfOptions withHidden(int units) {
    return with(
        "hidden", copy -> copy.hidden = Limits.within("hidden", units, 0, Shape.MAX_HIDDEN));
  }

  /** How many frames to each side a frame's scores look. */
  public @Nullable Integer context() {
    return context;
  }

  public CrfOptions withContext(int frames) {
    return with(
        "context", copy -> copy.context = Limits.within("context", frames, 0, Shape.MAX_CONTEXT));
  }

  /** The frames at each end of a segment that have states of their own; 0 for one state a label. */
  public @Nullable Integer edgeFrames() {
    return edgeFrames;
  }

  public CrfOptions withEdgeFrames(int frames) {
    return with(
        "edge-frames",
        copy ->
            copy.edgeFrames = Limits.within("edge-frames", frames, 0, LabelStates.MAX_EDGE_FRAMES));
  }

  /** The cost of each weight's size, beside the summed negative log-likelihood. */
  public double l1() {
    return l1;
  }

  public CrfOptions withL1(double cost) {
    return with("l1", copy -> copy.l1 = within("l1", cost, 1e12));
  }

  /** The cost of each weight's square. */
  public double l2() {
    return l2;
  }

  public CrfOptions withL2(double cost) {
    return with("l2", copy -> copy.l2 = within("l2", cost, 1e12));
  }

  /** The transitions that never happen. */
  public List<Transition> forbidden() {
    return forbidden;
  }

  public CrfOptions withForbidden(List<Transition> transitions) {
    return with("forbid", copy -> copy.forbidden = List.copyOf(transitions));
  }

  /** How to follow the gradient. */
  public @Nullable Optimizer optimizer() {
    return optimizer;
  }

  public CrfOptions withOptimizer(Optimizer method) {
    return with("optimizer", copy -> copy.optimizer = method);
  }

  /** The most L-BFGS steps, or passes over the data. */
  public @Nullable Integer iterations() {
    return iterations;
  }

  public CrfOptions withIterations(int most) {
    return with(
        "iterations", copy -> copy.iterations = Limits.within("iterations", most, 0, 1_000_000));
  }

  /** The least gain in nats a frame that counts as progress; 0 runs every iteration. */
  public double tolerance() {
    return tolerance;
  }

  public CrfOptions withTolerance(double natsPerFrame) {
    return with("tolerance", copy -> copy.tolerance = within("tolerance", natsPerFrame, 1e12));
  }

  /** The size of the first minibatch steps. */
  public @Nullable Double learningRate() {
    return learningRate;
  }

  public CrfOptions withLearningRate(double rate) {
    InputException.require(
        rate > 0 && rate <= 100, "`learning-rate` must be above 0 and at most 100, got %s", rate);
    return with("learning-rate", copy -> copy.learningRate = rate);
  }

  /** The frames in a minibatch. */
  public @Nullable Integer batchFrames() {
    return batchFrames;
  }

  public CrfOptions withBatchFrames(int frames) {
    return with(
        "batch-frames",
        copy -> copy.batchFrames = Limits.within("batch-frames", frames, 1, 1_000_000));
  }

  /** The share of the frames that minibatch training keeps back to judge by. */
  public @Nullable Double holdOut() {
    return holdOut;
  }

  public CrfOptions withHoldOut(double share) {
    return with("hold-out", copy -> copy.holdOut = within("hold-out", share, 0.5));
  }

  /** The share of hidden units that each training frame goes without. */
  public @Nullable Double dropout() {
    return dropout;
  }

  public CrfOptions withDropout(double share) {
    return with("dropout", copy -> copy.dropout = within("dropout", share, 0.9));
  }

  /** What the first weights, the hold-out and the order of the steps are drawn from. */
  public long seed() {
    return seed;
  }

  public CrfOptions withSeed(long value) {
    return with("seed", copy -> copy.seed = value);
  }

  private static double within(String name, double value, double most) {
    InputException.require(
        value >= 0 && value <= most, "`%s` must be from 0 to %s, got %s", name, most, value);
    return value;
  }
}
