package dev.earmark.internal.chain;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One chain held whole, whose edge scores may differ at each position. It lays every vector open,
 * in the log domain. Positions and states count from 0.
 */
public final class Chain {
  private final int states;
  private final double[][][] edges;
  private final double[] end;

  /** The graph of the edges into each position. */
  private final List<Graph> graphs;

  private final double[][] alpha;
  private final double[][] beta;
  private final double logPartition;
  private final double[] start;

  /**
   * Runs forward and backward. Node scores belong in the start and edge scores.
   *
   * @param logStart the score of each state at position 0
   * @param logEdges {@code [t][from][to]}, the score of the move from position t to t + 1
   * @param logEnd the score of ending in each state
   */
  public Chain(double[] logStart, double[][][] logEdges, double[] logEnd) {
    states = logStart.length;
    start = logStart.clone();
    edges = logEdges.clone();
    end = logEnd.clone();
    graphs = Arrays.stream(logEdges).map(matrix -> Graph.of(logStart, matrix, logEnd)).toList();
    int last = logEdges.length;
    alpha = new double[last + 1][states + 1];
    beta = new double[last + 1][states + 1];
    System.arraycopy(logStart, 0, alpha[0], 0, states);
    System.arraycopy(logEnd, 0, beta[last], 0, states);
    for (int t = 0; t < last; t++) {
      LogTrellis.advance(graphs.get(t), alpha[t], alpha[t + 1]);
      LogTrellis.advance(graphs.get(last - 1 - t).reversed(), beta[last - t], beta[last - 1 - t]);
    }
    logPartition = Logs.dot(alpha[last], end, new double[states], states);
  }

  /** The number of positions. */
  public int length() {
    return alpha.length;
  }

  /** Log Z: the log of the summed exponentials of every path's score. */
  public double logPartition() {
    return logPartition;
  }

  /** The score of one path, a state for each position. */
  public double score(int[] path) {
    if (path.length != length()) {
      throw new IllegalArgumentException(path.length + " states for " + length() + " positions");
    }
    return start[path[0]]
        + IntStream.range(0, edges.length).mapToDouble(t -> edges[t][path[t]][path[t + 1]]).sum()
        + end[path[edges.length]];
  }

  /** The log forward vector: over all paths up to and including a position. */
  public double[] logForward(int position) {
    return Arrays.copyOf(alpha[position], states);
  }

  /** The log backward vector: over all paths after a position. */
  public double[] logBackward(int position) {
    return Arrays.copyOf(beta[position], states);
  }

  /** The probability of each state at a position. */
  public double[] marginals(int position) {
    double[] shares = new double[states];
    Logs.dot(alpha[position], beta[position], shares, states);
    return shares;
  }

  /** The probability of each pair {@code [from][to]} at a position and the next. */
  public double[][] pairMarginals(int position) {
    double[] earlier = marginals(position);
    double[][] pairs = new double[states][states];
    for (int from = 0; from < states; from++) {
      Logs.dot(edges[position][from], beta[position + 1], pairs[from], states);
      for (int to = 0; to < states; to++) {
        pairs[from][to] *= earlier[from];
      }
    }
    return pairs;
  }

  /** The best paths, best first. The first is the Viterbi path. */
  public List<BestPaths.Path> bestPaths(int count) {
    Graph ends = Graph.of(start, new double[states][states], end);
    BestPaths best = new BestPaths(ends, count);
    double[][] noScores = new double[states][1];
    best.step(ends, noScores, 0);
    graphs.forEach(graph -> best.step(graph, noScores, 0));
    return best.finish();
  }
}
