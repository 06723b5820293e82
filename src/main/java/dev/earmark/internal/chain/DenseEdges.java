package dev.earmark.internal.chain;

import dev.earmark.internal.kernel.Rows;

/** A graph's edge scores as a matrix of factors, the largest of which is 1. */
final class DenseEdges {
  final double[][] forward;
  final double[][] backward;

  /** The factors in the order of the graph's scores. */
  final double[] factors;

  /** The log of what the factors were divided by. */
  final double logScale;

  /** The smallest factor: 0 if an edge is missing. */
  final double smallest;

  DenseEdges(Graph graph) {
    forward = Rows.doubles(graph.states, graph.states);
    backward = Rows.doubles(graph.states, graph.states);
    logScale = Logs.max(graph.scores, graph.scores.length);
    factors = new double[graph.scores.length];
    for (int j = 0; j < graph.states; j++) {
      for (int k = graph.firstInto[j]; k < graph.firstInto[j + 1]; k++) {
        factors[k] = Math.exp(graph.scores[k] - logScale);
        forward[graph.sources[k]][j] += factors[k];
      }
    }
    Rows.transpose(forward, backward, graph.states, graph.states);
    double least = 1;
    for (double[] row : forward) {
      for (int j = 0; j < graph.states; j++) {
        least = Math.min(least, row[j]);
      }
    }
    smallest = least;
  }
}
