package dev.earmark.crf;

import static dev.earmark.math.InputException.require;

import dev.earmark.internal.crf.Shape;
import dev.earmark.internal.math.Limits;
import dev.earmark.optim.Optimizer;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How to fit a CRF. Whatever is null is chosen to suit the data.
 *
 * @param hidden the units in each hidden layer; 0 for a linear CRF
 * @param context how many frames to each side a frame's scores look
 * @param l1 the cost of each weight's size, beside the summed negative log-likelihood
 * @param l2 the cost of each weight's square
 * @param iterations the most L-BFGS steps, or passes over the data
 * @param tolerance the least gain in nats a frame that counts as progress; 0 runs every iteration
 * @param holdOut the share of the frames that minibatch training keeps back to judge by
 * @param dropout the share of hidden units that each training frame goes without
 */
public record CrfOptions(
    @Nullable Integer hidden,
    @Nullable Integer context,
    double l1,
    double l2,
    List<Transition> forbidden,
    @Nullable Optimizer optimizer,
    @Nullable Integer iterations,
    double tolerance,
    @Nullable Double learningRate,
    @Nullable Integer batchFrames,
    @Nullable Double holdOut,
    @Nullable Double dropout,
    long seed)
    implements Serializable {
  /** One label directly followed by another. */
  public record Transition(String from, String to) implements Serializable {}

  /** Refuses values out of range. */
  public CrfOptions {
    Limits.within("hidden", hidden == null ? 0 : hidden, 0, Shape.MAX_HIDDEN);
    Limits.within("context", context == null ? 0 : context, 0, Shape.MAX_CONTEXT);
    Limits.within("iterations", iterations == null ? 0 : iterations, 0, 1_000_000);
    Limits.within("batch-frames", batchFrames == null ? 1 : batchFrames, 1, 1_000_000);
    within("l1", l1, 1e12);
    within("l2", l2, 1e12);
    within("tolerance", tolerance, 1e12);
    within("hold-out", holdOut, 0.5);
    within("dropout", dropout, 0.9);
    require(
        learningRate == null || (learningRate > 0 && learningRate <= 100),
        "learning-rate must be above 0 and at most 100, got %s",
        String.valueOf(learningRate));
    forbidden = List.copyOf(forbidden);
  }

  private static void within(String name, @Nullable Double value, double most) {
    if (value != null) {
      require(value >= 0 && value <= most, "%s must be from 0 to %s, got %s", name, most, value);
    }
  }

  /** Sizes and training chosen from the data, with an L2 penalty of 1. */
  public static CrfOptions defaults() {
    return new CrfOptions(null, null, 0, 1, List.of(), null, null, 1e-6, null, null, null, null, 1);
  }

  public CrfOptions withHidden(int units) {
    return with(draft -> draft.hidden = units);
  }

  public CrfOptions withContext(int frames) {
    return with(draft -> draft.context = frames);
  }

  public CrfOptions withL1(double cost) {
    return with(draft -> draft.l1 = cost);
  }

  public CrfOptions withL2(double cost) {
    return with(draft -> draft.l2 = cost);
  }

  public CrfOptions withForbidden(List<Transition> transitions) {
    return with(draft -> draft.forbidden = transitions);
  }

  public CrfOptions withOptimizer(Optimizer method) {
    return with(draft -> draft.optimizer = method);
  }

  public CrfOptions withIterations(int most) {
    return with(draft -> draft.iterations = most);
  }

  public CrfOptions withTolerance(double natsPerFrame) {
    return with(draft -> draft.tolerance = natsPerFrame);
  }

  public CrfOptions withLearningRate(double rate) {
    return with(draft -> draft.learningRate = rate);
  }

  public CrfOptions withBatchFrames(int frames) {
    return with(draft -> draft.batchFrames = frames);
  }

  public CrfOptions withHoldOut(double share) {
    return with(draft -> draft.holdOut = share);
  }

  public CrfOptions withDropout(double share) {
    return with(draft -> draft.dropout = share);
  }

  public CrfOptions withSeed(long value) {
    return with(draft -> draft.seed = value);
  }

  private CrfOptions with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return draft.build();
  }

  /** A copy to change. */
  private final class Draft {
    @Nullable Integer hidden = hidden();
    @Nullable Integer context = context();
    double l1 = l1();
    double l2 = l2();
    List<Transition> forbidden = forbidden();
    @Nullable Optimizer optimizer = optimizer();
    @Nullable Integer iterations = iterations();
    double tolerance = tolerance();
    @Nullable Double learningRate = learningRate();
    @Nullable Integer batchFrames = batchFrames();
    @Nullable Double holdOut = holdOut();
    @Nullable Double dropout = dropout();
    long seed = seed();

    CrfOptions build() {
      return new CrfOptions(
          hidden,
          context,
          l1,
          l2,
          forbidden,
          optimizer,
          iterations,
          tolerance,
          learningRate,
          batchFrames,
          holdOut,
          dropout,
          seed);
    }
  }
}
