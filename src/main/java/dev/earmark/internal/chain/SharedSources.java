package dev.earmark.internal.chain;

import java.util.BitSet;

/**
 * Log sums over the edges into states that have many. Such states mostly share their sources, as
 * the starts of all labels follow the ends of all, so each source is exponentiated once a frame and
 * not once an edge.
 */
final class SharedSources {
  private static final int MANY_EDGES = 6;

  /** Terms underflow below 1e-308, so a sum above this has lost nothing that counts. */
  private static final double SAFE = 1e-280;

  private final Graph graph;
  private final int[] sources;

  /** For each edge into such a state, the exponential of its score less the state's highest. */
  private final double[] factors;

  private final double[] highest;

  /** For each source, the exponential of its log alpha less {@link #best}. */
  private final double[] powers;

  private double best;

  SharedSources(Graph graph) {
    this.graph = graph;
    factors = new double[graph.scores.length];
    highest = graph.filled(Logs.ZERO);
    powers = new double[graph.states + 1];
    BitSet used = new BitSet();
    for (int j = 0; j < graph.states; j++) {
      int end = covers(j) ? graph.firstInto[j + 1] : 0;
      for (int k = graph.firstInto[j]; k < end; k++) {
        highest[j] = Math.max(highest[j], graph.scores[k]);
        used.set(graph.sources[k]);
      }
      for (int k = graph.firstInto[j]; k < end; k++) {
        factors[k] = Math.exp(graph.scores[k] - highest[j]);
      }
    }
    sources = used.stream().toArray();
  }

  /** Whether a state has enough edges into it. The junction never counts. */
  boolean covers(int state) {
    return graph.firstInto[state + 1] - graph.firstInto[state] >= MANY_EDGES
        && state < graph.states;
  }

  /** Takes the log alpha of the frame that the edges leave. */
  void leave(double[] alpha) {
    best = Logs.ZERO;
    for (int source : sources) {
      best = alpha[source] > best ? alpha[source] : best;
    }
    for (int source : sources) {
      powers[source] = alpha[source] > Logs.ZERO ? Math.exp(alpha[source] - best) : 0;
    }
  }

  /** Writes the weight of each edge into a state, and returns their sum: NaN if it underflows. */
  double weigh(int state, double[] weights) {
    double sum = 0;
    for (int k = graph.firstInto[state]; k < graph.firstInto[state + 1]; k++) {
      weights[k] = powers[graph.sources[k]] * factors[k];
      sum += weights[k];
    }
    return sum > SAFE ? sum : Double.NaN;
  }

  /** The log sum over the edges into a state, or NaN if it must be taken in logs throughout. */
  double logSum(int state, double[] scratch) {
    return best == Logs.ZERO ? best : best + highest[state] + Math.log(weigh(state, scratch));
  }
}
