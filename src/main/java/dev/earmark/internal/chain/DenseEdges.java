package dev.earmark.internal.chain;

import dev.earmark.internal.kernel.Recurrence;

/** A graph's edge scores as a matrix of factors, the largest of which is 1. */
final class DenseEdges {
  final Recurrence forward;
  final Recurrence backward;

  /** The factors in the order of the graph's scores. */
  final double[] factors;

  /** The log of what the factors were divided by. */
  final double logScale;

  /** The smallest factor: 0 if an edge is missing. */
  final double smallest;

  DenseEdges(Graph graph) {
    forward = new Recurrence(graph.states);
    backward = new Recurrence(graph.states);
    logScale = Logs.max(graph.scores, graph.scores.length);
    factors = new double[graph.scores.length];
    double least = 1;
    for (int j = 0; j < graph.states; j++) {
      for (int k = graph.firstInto[j]; k < graph.firstInto[j + 1]; k++) {
        factors[k] = Math.exp(graph.scores[k] - logScale);
        forward.add(graph.sources[k], j, factors[k]);
        backward.add(j, graph.sources[k], factors[k]);
      }
      for (int i = 0; i < graph.states; i++) {
        least = Math.min(least, forward.get(i, j));
      }
    }
    smallest = least;
  }
}
