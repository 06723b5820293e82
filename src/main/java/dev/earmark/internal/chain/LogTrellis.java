package dev.earmark.internal.chain;

import dev.earmark.internal.math.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The recursions in the log domain: exact for any scores, at a cost that follows the edges.
 *
 * <pre>
 * forward:  alpha[t][j] = node[t][j] + log sum over i of exp(alpha[t-1][i] + edge[i][j])
 * backward: gamma[t-1][i] = sum over j of gamma[t][j] * (the share of i in that sum)
 * </pre>
 */
final class LogTrellis {
  /** A posterior below this is not followed back. */
  private static final double UNLIKELY = 1e-30;

  private final Scratch alphaRows = new Scratch();
  private double[][] alphas = new double[0][];
  private double[] shares = new double[0];

  /** Those of the graph of the latest call, which the next mostly shares. */
  private @Nullable SharedSources shared;

  private @Nullable Graph sharedOf;

  /**
   * Sets {@code to[j]} to the log sum over the edges into j. Fills the junction of {@code from}.
   */
  static void advance(Graph graph, double[] from, double[] to) {
    from[graph.states] = logSumInto(graph, graph.states, from);
    for (int j = 0; j < graph.states; j++) {
      to[j] = logSumInto(graph, j, from);
    }
  }

  /** As {@link #advance}, but faster over many frames. */
  private void step(Graph graph, double[] from, double[] to) {
    SharedSources many = prepare(graph);
    from[graph.states] = logSumInto(graph, graph.states, from);
    many.leave(from);
    for (int j = 0; j < graph.states; j++) {
      double sum = many.covers(j) ? many.logSum(j, shares) : Double.NaN;
      to[j] = Double.isNaN(sum) ? logSumInto(graph, j, from) : sum;
    }
  }

  private SharedSources prepare(Graph graph) {
    if (shared == null || sharedOf != graph) {
      shared = new SharedSources(graph);
      sharedOf = graph;
      shares = new double[graph.scores.length];
    }
    return shared;
  }

  private static double logSumInto(Graph graph, int state, double[] from) {
    double sum = Logs.ZERO;
    for (int k = graph.firstInto[state]; k < graph.firstInto[state + 1]; k++) {
      sum = LogSums.of(sum, from[graph.sources[k]] + graph.scores[k]);
    }
    return sum;
  }

  /** Adds one frame's node scores, lowers the vector to a maximum of 0, and returns by how much. */
  static double observe(Graph graph, double[][] nodes, int frame, double[] vector) {
    for (int j = 0; j < graph.states; j++) {
      vector[j] += nodes[graph.rows[j]][frame];
    }
    return Logs.lower(vector, graph.states);
  }

  /**
   * Carries {@code alpha} from frame {@code from} to the last of {@code count}, and returns the log
   * of the factor taken out. With {@code keep}, {@link #backward} may follow.
   */
  double forward(Graph graph, double[][] nodes, int from, int count, double[] alpha, boolean keep) {
    alphas = alphaRows.get(keep ? count : 2, graph.states + 1);
    int slots = keep ? -1 : 1;
    System.arraycopy(alpha, 0, alphas[0], 0, graph.states);
    double logScale = 0;
    for (int t = 1; t < count; t++) {
      step(graph, alphas[(t - 1) & slots], alphas[t & slots]);
      logScale += observe(graph, nodes, from + t, alphas[t & slots]);
    }
    System.arraycopy(alphas[(count - 1) & slots], 0, alpha, 0, graph.states);
    return logScale;
  }

  /** Carries {@code gamma} from the last frame back to the first, recording all but the first. */
  void backward(Graph graph, int from, int count, double[] gamma, Posteriors result) {
    double[] later = gamma;
    double[] earlier = new double[gamma.length];
    for (int t = count - 1; t > 0; t--) {
      result.record(from + t, later);
      retreat(graph, alphas[t - 1], later, earlier, result.edges());
      double[] spent = later;
      later = earlier;
      earlier = spent;
    }
    System.arraycopy(later, 0, gamma, 0, graph.states);
  }

  /** Sends each state's posterior back along its edges, and counts them. */
  void retreat(Graph graph, double[] alpha, double[] later, double[] earlier, double[] counts) {
    SharedSources many = prepare(graph);
    many.leave(alpha);
    Arrays.fill(earlier, 0);
    for (int j = 0; j <= graph.states; j++) {
      double mass = j < graph.states ? later[j] : earlier[j];
      if (mass > UNLIKELY) {
        double sum = many.covers(j) ? many.weigh(j, shares) : Double.NaN;
        double scale = mass / (Double.isNaN(sum) ? weighEdgesInto(graph, j, alpha) : sum);
        for (int k = graph.firstInto[j]; k < graph.firstInto[j + 1]; k++) {
          earlier[graph.sources[k]] += scale * shares[k];
          counts[graph.ids[k]] += scale * shares[k];
        }
      }
    }
  }

  private double weighEdgesInto(Graph graph, int state, double[] alpha) {
    double best = Logs.ZERO;
    for (int k = graph.firstInto[state]; k < graph.firstInto[state + 1]; k++) {
      shares[k] = alpha[graph.sources[k]] + graph.scores[k];
      if (shares[k] > best) {
        best = shares[k];
      }
    }
    double sum = 0;
    for (int k = graph.firstInto[state]; k < graph.firstInto[state + 1]; k++) {
      double below = shares[k] - best;
      shares[k] = below == 0 ? 1 : below > Logs.NEGLIGIBLE ? Math.exp(below) : 0;
      sum += shares[k];
    }
    return sum;
  }
}
