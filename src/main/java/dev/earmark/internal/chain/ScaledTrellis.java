package dev.earmark.internal.chain;

import dev.earmark.internal.kernel.Products;
import dev.earmark.internal.kernel.Recurrence;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.internal.kernel.Softmax;
import dev.earmark.internal.math.Scratch;

/**
 * The recursions on scaled probabilities, for dense graphs.
 *
 * <pre>
 * forward:  p[t] = alpha[t-1] A,   alpha[t] = p[t] * gain[t]
 * backward: beta[t] = r[t+1] A',   r[t] = beta[t] * gain[t],   gamma[t] = alpha[t] * beta[t]
 * </pre>
 *
 * <p>Gains below 1e-148 of a frame's best are dropped. While every entry of p stays above {@link
 * #SAFE} of the total, that loses under 1e-88 of alpha, and so under 1e-28 of any next entry of p:
 * a dropped path can never win later. Otherwise the forward pass gives up, and {@link LogTrellis}
 * takes over.
 */
final class ScaledTrellis {
  private static final double SAFE = 1e-60;

  /** With no factor below this, p is always safe, and four steps cannot come near underflow. */
  private static final double AMPLE = 1e-31;

  private final Scratch shareRows = new Scratch();
  private final Scratch gainRows = new Scratch();
  private final Scratch alphaRows = new Scratch();
  private final Scratch pairRows = new Scratch();
  private double[][] gains = new double[0][];
  private double[][] alphas = new double[0][];
  private double[] moved = new double[0];

  /** As {@link LogTrellis#forward}, for two frames or more. NaN, and no change, if it gave up. */
  double forward(
      Graph graph, DenseEdges edges, double[][] nodes, int from, int count, double[] logAlpha) {
    int states = graph.states;
    double logScale = (count - 1) * edges.logScale + prepareGains(graph, nodes, from, count);
    alphas = alphaRows.get(count, states);
    if (moved.length < states) {
      moved = new double[Rows.padded(states)];
    }
    for (int j = 0; j < states; j++) {
      alphas[0][j] = logAlpha[j] > Softmax.FLUSH ? Math.exp(logAlpha[j]) : 0;
    }
    logScale += recurse(edges, states, count);
    if (!Double.isFinite(logScale)) {
      return Double.NaN;
    }
    // The last frame stays in logs, because the end scores may favour a state that was dropped.
    for (int j = 0; j < states; j++) {
      logAlpha[j] = Math.log(moved[j]);
    }
    return logScale + LogTrellis.observe(graph, nodes, from + count - 1, logAlpha);
  }

  /** Fills the gains of the frames between the first and the last. Returns their log scale. */
  private double prepareGains(Graph graph, double[][] nodes, int from, int count) {
    double[][] shares = shareRows.get(graph.rows() + 1, count);
    double[] bests = shares[graph.rows()];
    Softmax.columns(Softmax.Stage.TERMS, nodes, 0, graph.rows(), from, count - 1, shares, bests, 0);
    gains = gainRows.get(count, graph.states);
    for (int j = 0; j < graph.states; j++) {
      double[] row = shares[graph.rows[j]];
      for (int t = 1; t < count - 1; t++) {
        gains[t][j] = row[t];
      }
    }
    double logScale = 0;
    for (int t = 1; t < count - 1; t++) {
      logScale += bests[t];
    }
    return logScale;
  }

  private double recurse(DenseEdges edges, int states, int count) {
    boolean vectors = Recurrence.usesVectors(states, count);
    boolean checked = edges.smallest < AMPLE;
    long exponents = 0;
    for (int t = 1; t < count; t++) {
      double[] alpha = alphas[t - 1];
      double sum = checked || (t & 3) == 1 ? sum(alpha, states) : 1;
      if (sum < 1e-20 || sum > 1e20) {
        if (sum == 0) {
          return Double.NaN;
        }
        exponents += Math.getExponent(sum);
        sum = rescale(alpha, gains[t - 1], states, sum);
      }
      Recurrence.step(vectors, alpha, edges.forward, gains[t], moved, alphas[t]);
      if (checked && !allAbove(moved, states, SAFE * sum)) {
        return Double.NaN;
      }
    }
    return exponents * Math.log(2);
  }

  private static double sum(double[] values, int length) {
    double sum = 0;
    for (int j = 0; j < length; j++) {
      sum += values[j];
    }
    return sum;
  }

  /** Scales by a power of two. The gains take it too, so that alpha times beta still sums to 1. */
  private static double rescale(double[] alpha, double[] gain, int states, double sum) {
    double factor = Math.scalb(1.0, -Math.getExponent(sum));
    for (int j = 0; j < states; j++) {
      alpha[j] *= factor;
      gain[j] *= factor;
    }
    return sum * factor;
  }

  private static boolean allAbove(double[] values, int length, double bound) {
    for (int j = 0; j < length; j++) {
      if (values[j] < bound) {
        return false;
      }
    }
    return true;
  }

  /** As {@link LogTrellis#backward}. Each r takes the place of its frame's gains. */
  void backward(
      Graph graph, DenseEdges edges, int from, int count, double[] gamma, Posteriors result) {
    int states = graph.states;
    boolean vectors = Recurrence.usesVectors(states, count);
    for (int j = 0; j < states; j++) {
      gains[count - 1][j] = gamma[j] / moved[j];
    }
    // Column t of this holds alpha[t-1], to pair with r[t].
    double[][] earlier = shareRows.get(states, count);
    for (int t = count - 1; t > 0; t--) {
      result.record(from + t, gamma);
      Recurrence.step(vectors, gains[t], edges.backward, gains[t - 1], moved, gains[t - 1]);
      double[] alpha = alphas[t - 1];
      for (int j = 0; j < states; j++) {
        gamma[j] = alpha[j] * moved[j];
        earlier[j][t] = alpha[j];
      }
    }
    for (int j = 0; j < states; j++) {
      earlier[j][0] = 0;
      gains[0][j] = 0;
    }
    double[][] pairs = pairRows.get(states, states);
    Products.multiply(earlier, gains, pairs, states, count, states);
    double[] counts = result.edges();
    for (int j = 0; j < states; j++) {
      for (int k = graph.firstInto[j]; k < graph.firstInto[j + 1]; k++) {
        counts[graph.ids[k]] += pairs[graph.sources[k]][j] * edges.factors[k];
      }
    }
  }
}
