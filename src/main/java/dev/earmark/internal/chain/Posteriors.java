package dev.earmark.internal.chain;

import java.util.Arrays;

/** What forward and backward found in a {@link Window}: log Z, and its gradient for each score. */
public final class Posteriors {
  private final Graph graph;
  private final double[][] rows;
  private final double[] starts;
  private final double[] edges;
  private final double[] ends;
  private final double[] logTotals;

  /** The log alpha of the window's last frame. */
  final double[] alpha;

  final int frames;

  /** The steps whose edges {@link ScaledTrellis} has yet to count. */
  int pairs;

  Posteriors(Graph graph, double[][] rows, int frames, int sequences) {
    this.frames = frames;
    for (int row = 0; row < graph.rows(); row++) {
      Arrays.fill(rows[row], 0, frames, 0);
    }
    this.graph = graph;
    this.rows = rows;
    starts = new double[graph.states];
    edges = new double[graph.scores.length];
    ends = new double[graph.states];
    logTotals = new double[sequences];
    alpha = new double[graph.states + 1];
  }

  /** This window's part of log Z. The parts of a sequence's windows add up. */
  public double logTotal() {
    double sum = 0;
    for (double logTotal : logTotals) {
      sum += logTotal;
    }
    return sum;
  }

  /** The same for each sequence. One with no path has minus infinity, and counts nothing. */
  public double[] logTotals() {
    return logTotals;
  }

  /**
   * The probability of each row at each frame, as {@code [row][frame]} in padded rows. The matrix
   * belongs to this thread: the caller may change it, and the next window overwrites it.
   */
  public double[][] rows() {
    return rows;
  }

  /** The expected number of sequences that start in each state. */
  public double[] starts() {
    return starts;
  }

  /** The expected uses of each of {@link Graph#edges}, on the way into the window's frames. */
  public double[] edges() {
    return edges;
  }

  /** The expected number of sequences that end in each state. */
  public double[] ends() {
    return ends;
  }

  void record(int frame, double[] gamma) {
    for (int j = 0; j < graph.states; j++) {
      rows[graph.rows[j]][frame] += gamma[j];
    }
  }

  static void add(double[] gamma, double[] counts) {
    for (int j = 0; j < counts.length; j++) {
      counts[j] += gamma[j];
    }
  }
}
