package dev.earmark.internal.chain;

import org.jspecify.annotations.Nullable;

/** The forward recursion over a stream of frames: log Z for any length, in constant memory. */
public final class Filter {
  private static final int RUN_FRAMES = 1024;

  private final Graph graph;
  private double @Nullable [] alpha;
  private double logScale;

  /** Starts a sequence. */
  public Filter(Graph graph) {
    this(graph, null);
  }

  /** Goes on after a frame with this log alpha. */
  Filter(Graph graph, double @Nullable [] alpha) {
    this.graph = graph;
    this.alpha = alpha == null ? null : alpha.clone();
  }

  /** Takes the next {@code count} frames, from column {@code from} of {@code nodes}. */
  public Filter accept(double[][] nodes, int from, int count) {
    for (int at = 0; at < count; at += RUN_FRAMES) {
      double[] next = new double[graph.states + 1];
      int run = Math.min(RUN_FRAMES, count - at);
      logScale += Trellis.get().forward(graph, nodes, from + at, run, alpha, next, false);
      alpha = next;
    }
    return this;
  }

  /** Takes the next frames, and writes what each adds to {@link #logPrefix}. */
  public void acceptEach(double[][] nodes, int count, double[] gains) {
    double[] zeros = graph.filled(0);
    double[] shares = new double[graph.states];
    double earlier = alpha == null ? 0 : Logs.dot(alpha, zeros, shares, graph.states);
    for (int t = 0; t < count; t++) {
      double[] next = new double[graph.states + 1];
      double step = Trellis.get().forward(graph, nodes, t, 1, alpha, next, false);
      double later = Logs.dot(next, zeros, shares, graph.states);
      gains[t] = later == Logs.ZERO ? later : step + later - earlier;
      logScale += step;
      earlier = later;
      alpha = next;
    }
  }

  /** Log Z if the sequence ends here: minus infinity if no path does. */
  public double logTotal() {
    return logTotal(graph.end);
  }

  /** The log of the summed score of all paths so far, wherever they stand. */
  public double logPrefix() {
    return logTotal(graph.filled(0));
  }

  private double logTotal(double[] end) {
    return logScale + Logs.dot(alpha(), end, new double[graph.states], graph.states);
  }

  /** The log alpha of the latest frame, lowered to a maximum of 0. */
  double[] alpha() {
    if (alpha == null) {
      throw new IllegalStateException("no frames yet");
    }
    return alpha;
  }
}
