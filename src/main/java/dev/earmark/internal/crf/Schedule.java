package dev.earmark.internal.crf;

import static java.util.Objects.requireNonNullElse;

import dev.earmark.crf.CrfOptions;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.optim.Optimizer;
import java.util.LinkedHashMap;
import java.util.Map;

/** The options of {@link CrfOptions} that may be left open, settled for the data at hand. */
record Schedule(
    Optimizer optimizer,
    int iterations,
    double learningRate,
    int batchFrames,
    double holdOut,
    double dropout) {
  // With fewer labelled frames than both of these, a network would only learn them by heart.
  private static final int FEW_FRAMES = 3000;
  private static final int FEW_FRAMES_A_LABEL = 500;

  /** By the number of labels, and then by the number of frames. */
  private static final int[][] HIDDEN = {{32, 48, 64}, {64, 64, 96}, {96, 128, 160}};

  private static final int MOST_EDGE_FRAMES = 16;
  private static final int MOST_STATES = 512;

  /**
   * Wider for more labels and more data; a longer context for longer segments.
   *
   * @param spectra whether the frames are bare spectra, in which a linear CRF finds too little
   */
  static Shape shape(CrfOptions options, LabelCounts counts, boolean spectra) {
    long frames = counts.knownFrames();
    int labels = counts.frames.length;
    int fewest = spectra ? 0 : Math.min(FEW_FRAMES, FEW_FRAMES_A_LABEL * labels);
    boolean linear = frames < fewest || options.optimizer() == Optimizer.LBFGS;
    int tier = frames < 30_000 ? 0 : frames < 1_000_000 ? 1 : 2;
    int size = HIDDEN[labels <= 4 ? 0 : labels <= 24 ? 1 : 2][tier];
    int hidden = requireNonNullElse(options.hidden(), linear ? 0 : size);
    int reach = counts.meanRun() < 25 ? 15 : 31;
    int context = requireNonNullElse(options.context(), hidden == 0 ? 2 : reach);
    return new Shape(counts.dimensions, states(options, counts), hidden, context);
  }

  /**
   * A label's edge states span most of its short segments, so that shorter ones come at a cost.
   * Labels that often last a single frame stay one state.
   */
  private static LabelStates states(CrfOptions options, LabelCounts counts) {
    int[] edgeFrames = new int[counts.frames.length];
    int most = Math.min(MOST_EDGE_FRAMES, Math.max(1, MOST_STATES / edgeFrames.length / 2));
    for (int label = 0; label < edgeFrames.length; label++) {
      int shortLength = counts.lengthQuantile(label, 0.1);
      boolean brief =
          shortLength < 2 && !(counts.touches(label) && counts.lengthQuantile(label, 0.5) > 2);
      int suited = brief ? 0 : Math.min(most, Math.max(1, shortLength * 2 / 5));
      edgeFrames[label] = requireNonNullElse(options.edgeFrames(), suited);
    }
    return new LabelStates(edgeFrames);
  }

  static Schedule of(CrfOptions options, Shape shape, long frames) {
    boolean linear = shape.hidden() == 0;
    Optimizer optimizer =
        requireNonNullElse(options.optimizer(), linear ? Optimizer.LBFGS : Optimizer.ADAM);
    if (optimizer == Optimizer.LBFGS) {
      options.refuse(
          "with L-BFGS, which is the `optimizer` here",
          "learning-rate",
          "batch-frames",
          "hold-out",
          "dropout");
    }
    if (linear) {
      options.refuse("with no `hidden` units", "dropout");
    }
    int epochs = (int) Math.max(4, Math.min(60, 6000 / Math.sqrt((double) frames)));
    double rate = optimizer == Optimizer.SGD ? (linear ? 2 : 0.1) : (linear ? 0.1 : 0.003);
    // Pieces are eight contexts long, and a batch should have four for the threads.
    int full = Math.max(frames < 1_000_000 ? 512 : 2048, 32 * shape.context());
    int batch = (int) Math.max(16, Math.min(frames / 20, full));
    return new Schedule(
        optimizer,
        requireNonNullElse(options.iterations(), optimizer == Optimizer.LBFGS ? 300 : epochs),
        requireNonNullElse(options.learningRate(), rate),
        requireNonNullElse(options.batchFrames(), batch),
        requireNonNullElse(options.holdOut(), linear || frames < FEW_FRAMES ? 0 : 0.05),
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
