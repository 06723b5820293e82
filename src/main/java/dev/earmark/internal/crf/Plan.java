package dev.earmark.internal.crf;

import static java.util.Objects.requireNonNullElse;

import dev.earmark.crf.CrfOptions;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.math.InputException;
import dev.earmark.optim.Optimizer;
import java.util.LinkedHashMap;
import java.util.Map;

/** The options of {@link CrfOptions} that may be left open, settled for the data at hand. */
record Plan(
    Optimizer optimizer,
    int iterations,
    double learningRate,
    int batchFrames,
    double holdOut,
    double dropout) {
  /** With fewer labelled frames than this, a network would only learn them by heart. */
  private static final int FEWEST_FOR_NETWORK = 3000;

  /** Wider for more labels and more data; a longer context for longer segments. */
  static Shape shape(CrfOptions options, LabelCounts census) {
    long frames = census.knownFrames();
    int labels = census.frames.length;
    boolean linear = frames < FEWEST_FOR_NETWORK || options.optimizer() == Optimizer.LBFGS;
    int tier = frames < 30_000 ? 0 : frames < 1_000_000 ? 1 : 2;
    int size = labels <= 4 ? 32 + 16 * tier : 96 + 32 * tier;
    int hidden = requireNonNullElse(options.hidden(), linear ? 0 : size);
    int reach = census.meanRun() < 25 || tier == 0 ? 15 : 31;
    int context = requireNonNullElse(options.context(), hidden == 0 ? 2 : reach);
    return new Shape(census.dimensions, labels, hidden, context);
  }

  static Plan of(CrfOptions options, Shape shape, long frames) {
    boolean linear = shape.hidden() == 0;
    Optimizer optimizer =
        requireNonNullElse(options.optimizer(), linear ? Optimizer.LBFGS : Optimizer.ADAM);
    InputException.require(
        optimizer != Optimizer.LBFGS
            || (options.learningRate() == null
                && options.batchFrames() == null
                && requireNonNullElse(options.holdOut(), 0.0) == 0),
        "L-BFGS takes no `learning-rate`, `batch-frames` or `hold-out`; add `optimizer` adam or sgd");
    int epochs = (int) Math.max(4, Math.min(60, 6000 / Math.sqrt((double) frames)));
    double rate = optimizer == Optimizer.SGD ? (linear ? 2 : 0.1) : (linear ? 0.1 : 0.003);
    int batch = (int) Math.max(16, Math.min(frames / 20, frames < 1_000_000 ? 512 : 2048));
    return new Plan(
        optimizer,
        requireNonNullElse(options.iterations(), optimizer == Optimizer.LBFGS ? 300 : epochs),
        requireNonNullElse(options.learningRate(), rate),
        requireNonNullElse(options.batchFrames(), batch),
        requireNonNullElse(options.holdOut(), linear ? 0 : frames < 30_000 ? 0.1 : 0.05),
        requireNonNullElse(options.dropout(), frames < 1_000_000 ? 0.25 : 0.05));
  }

  /** The options that had a bearing, by their names on the command line. */
  Map<String, String> describe(CrfOptions options, Shape shape) {
    Map<String, String> used = new LinkedHashMap<>();
    used.put("optimizer", Suggestions.spelling(optimizer));
    used.put("l1", Double.toString(options.l1()));
    used.put("l2", Double.toString(options.l2()));
    used.put("iterations", Integer.toString(iterations));
    used.put("tolerance", Double.toString(options.tolerance()));
    if (optimizer != Optimizer.LBFGS) {
      used.put("learning-rate", Double.toString(learningRate));
      used.put("batch-frames", Integer.toString(batchFrames));
      used.put("hold-out", Double.toString(holdOut));
      used.put("dropout", Double.toString(shape.hidden() == 0 ? 0 : dropout));
    }
    used.put("seed", Long.toString(options.seed()));
    return used;
  }
}
