package dev.earmark.internal.chain;

import dev.earmark.internal.math.Scratch;
import org.jspecify.annotations.Nullable;

/** Forward and backward over one run of frames, by the fastest recursion that is exact there. */
final class Trellis {
  private static final ThreadLocal<Trellis> OWN = ThreadLocal.withInitial(Trellis::new);

  final Scratch posteriorRows = new Scratch();
  private final LogTrellis logs = new LogTrellis();
  private final ScaledTrellis scaled = new ScaledTrellis();

  /** Set if the last forward pass was the scaled one. */
  private @Nullable DenseEdges dense;

  /** This thread's trellis, with its buffers. */
  static Trellis get() {
    return OWN.get();
  }

  /**
   * Runs forward, writes the last frame's log alpha, and returns the log of the factor taken out.
   *
   * @param before the log alpha of the frame before, or null at the start of a sequence
   * @param keep whether {@link #backward} follows
   */
  double forward(
      Graph graph,
      double[][] nodes,
      int from,
      int count,
      double @Nullable [] before,
      double[] alpha,
      boolean keep) {
    if (before == null) {
      System.arraycopy(graph.start, 0, alpha, 0, graph.states);
    } else {
      LogTrellis.advance(graph, before, alpha);
    }
    double first = LogTrellis.observe(graph, nodes, from, alpha);
    dense = count > 1 ? graph.dense() : null;
    double rest =
        dense == null ? Double.NaN : scaled.forward(graph, dense, nodes, from, count, alpha);
    if (Double.isNaN(rest)) {
      dense = null;
      rest = logs.forward(graph, nodes, from, count, alpha, keep);
    }
    return first + rest;
  }

  /** Records the posteriors of the run, given those of its last frame in {@code gamma}. */
  void backward(
      Graph graph,
      int from,
      int count,
      double @Nullable [] before,
      double[] gamma,
      Posteriors result) {
    if (dense == null) {
      logs.backward(graph, from, count, gamma, result);
    } else {
      scaled.backward(graph, dense, from, count, gamma, result);
    }
    result.record(from, gamma);
    if (before == null) {
      Posteriors.add(gamma, result.starts());
    } else {
      logs.retreat(graph, before, gamma, new double[gamma.length], result.edges());
    }
  }

  /** Completes the posteriors, after the last run of a window. */
  void finish(Graph graph, Posteriors result) {
    scaled.countEdges(graph, result);
  }
}
