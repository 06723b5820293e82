package dev.earmark.crf;

import dev.earmark.internal.chain.BestPaths;
import dev.earmark.internal.chain.Chain;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import java.util.Arrays;
import java.util.List;

/**
 * The distribution over the labellings of one sequence. Labels and positions count from 0. All is
 * computed in logs, so the log forms and the probabilities are finite at any length.
 */
public final class Labellings {
  private final double[] start;
  private final double[][][] edges;
  private final double[] end;
  private final Chain chain;

  /** Takes log scores, as {@link Chain} does. */
  Labellings(double[] start, double[][][] edges, double[] end) {
    this.start = start;
    this.edges = edges;
    this.end = end;
    chain = new Chain(start, edges, end);
    InputException.require(
        chain.logPartition() > Double.NEGATIVE_INFINITY,
        "every labelling takes a forbidden move; allow more");
  }

  /**
   * The distribution that n + 1 square matrices give over n positions: a path's weight is the
   * product of its entries, from the first index and back to it. A zero forbids a move.
   */
  public static Labellings ofMatrices(List<double[][]> matrices) {
    InputException.require(matrices.size() >= 2, "one position takes two matrices; give more");
    int labels = matrices.get(0).length;
    double[][][] logs = new double[matrices.size()][labels][];
    for (int t = 0; t < logs.length; t++) {
      double[][] matrix = matrices.get(t);
      InputException.require(
          matrix.length == labels && Arrays.stream(matrix).allMatch(row -> fits(row, labels)),
          "matrix %d must be %d by %d, with finite entries of 0 or more",
          t + 1,
          labels,
          labels);
      Arrays.setAll(logs[t], from -> Arrays.stream(matrix[from]).map(Math::log).toArray());
    }
    double[] end = Arrays.stream(logs[logs.length - 1]).mapToDouble(row -> row[0]).toArray();
    return new Labellings(logs[0][0], Arrays.copyOfRange(logs, 1, logs.length - 1), end);
  }

  private static boolean fits(double[] row, int labels) {
    return row.length == labels && Arrays.stream(row).allMatch(x -> x >= 0 && Double.isFinite(x));
  }

  /** The number of positions. */
  public int length() {
    return chain.length();
  }

  /**
   * The matrix M into a position, as {@code [previous][label]}. Paths start and stop at the first
   * index, so that the first entry of the product of matrices 0 to {@link #length} is Z.
   */
  public double[][] matrix(int position) {
    double[][] matrix = new double[start.length][start.length];
    if (position == 0) {
      matrix[0] = exp(start);
    } else if (position == length()) {
      for (int from = 0; from < end.length; from++) {
        matrix[from][0] = Math.exp(end[from]);
      }
    } else {
      Arrays.setAll(matrix, from -> exp(edges[position - 1][from]));
    }
    return matrix;
  }

  /** The log of Z, the sum over all labellings of the exponential of their score. */
  public double logPartition() {
    return chain.logPartition();
  }

  /** A labelling's score: the log of its weight before Z divides it. */
  public double score(int... labels) {
    requireLabelling(labels, length(), start.length, 0);
    return chain.score(labels);
  }

  static void requireLabelling(int[] labels, int length, int labelCount, int lowest) {
    InputException.require(
        labels.length == length,
        "%d labels for %d positions; give one a position",
        labels.length,
        length);
    Arrays.stream(labels).forEach(label -> Limits.within("a label", label, lowest, labelCount - 1));
  }

  public double probability(int... labels) {
    return Math.exp(score(labels) - logPartition());
  }

  /** Alpha: the summed weight of the paths up to each label at a position. It can overflow. */
  public double[] forward(int position) {
    return exp(logForward(position));
  }

  /** Beta: the summed weight of the paths on from each label at a position. It can overflow. */
  public double[] backward(int position) {
    return exp(logBackward(position));
  }

  public double[] logForward(int position) {
    return chain.logForward(position);
  }

  public double[] logBackward(int position) {
    return chain.logBackward(position);
  }

  /** The probability of each label at a position. */
  public double[] marginals(int position) {
    return chain.marginals(position);
  }

  /** The probability of each pair {@code [label at the position][label at the next]}. */
  public double[][] pairMarginals(int position) {
    return chain.pairMarginals(position);
  }

  /** The labelling with the highest score. */
  public int[] viterbi() {
    return best(1).get(0);
  }

  /** The labellings with the highest scores, best first: fewer if no more are allowed. */
  public List<int[]> best(int count) {
    Limits.within("the number of paths", count, 1, 1_000_000);
    return chain.bestPaths(count).stream().map(BestPaths.Path::states).toList();
  }

  private static double[] exp(double[] logs) {
    return Arrays.stream(logs).map(Math::exp).toArray();
  }
}
