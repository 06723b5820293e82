package dev.earmark.internal.chain;

import dev.earmark.internal.kernel.Dots;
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

  /** With no factor below this, p is always safe. */
  private static final double AMPLE = 1e-31;

  /** Between two looks at its size, alpha changes by at most so many powers of two. */
  private static final int DRIFT = 400;

  private final Scratch shareRows = new Scratch();

  // A row of states for each frame, end to end.
  private double[] gains = new double[0];
  private double[] alphas = new double[0];
  private double[] moved = new double[0];
  private int stride;

  // Each step back in a window has a column here: alpha[t-1], and the r[t] that it meets.
  private final Scratch earlierRows = new Scratch();
  private final Scratch laterRows = new Scratch();

  /** As {@link LogTrellis#forward}, for two frames or more. NaN, and no change, if it gave up. */
  double forward(
      Graph graph, DenseEdges edges, double[][] nodes, int from, int count, double[] logAlpha) {
    int states = graph.states;
    stride = edges.forward.stride();
    if (gains.length < count * stride) {
      gains = new double[count * stride];
      alphas = new double[count * stride];
      moved = new double[count * stride];
    }
    double logScale = (count - 1) * edges.logScale + prepareGains(graph, nodes, from, count);
    for (int j = 0; j < states; j++) {
      alphas[j] = logAlpha[j] > Softmax.FLUSH ? Math.exp(logAlpha[j]) : 0;
    }
    logScale += recurse(edges, states, count);
    if (!Double.isFinite(logScale)) {
      return Double.NaN;
    }
    // The last frame stays in logs, because the end scores may favour a state that was dropped.
    for (int j = 0; j < states; j++) {
      logAlpha[j] = Math.log(moved[(count - 1) * stride + j]);
    }
    return logScale + LogTrellis.observe(graph, nodes, from + count - 1, logAlpha);
  }

  /** Fills the gains of the frames between the first and the last. Returns their log scale. */
  private double prepareGains(Graph graph, double[][] nodes, int from, int count) {
    double[][] shares = shareRows.get(graph.rows() + 1, count);
    double[] bests = shares[graph.rows()];
    Softmax.columns(Softmax.Stage.TERMS, nodes, 0, graph.rows(), from, count - 1, shares, bests, 0);
    for (int j = 0; j < graph.states; j++) {
      spread(shares[graph.rows[j]], count - 1, j);
    }
    return sum(bests, 1, count - 1);
  }

  private void spread(double[] row, int count, int state) {
    for (int t = 1; t < count; t++) {
      gains[t * stride + state] = row[t];
    }
  }

  private double recurse(DenseEdges edges, int states, int count) {
    boolean checked = edges.smallest < AMPLE;
    // A step shrinks alpha's sum by at most the smallest factor, and grows it by at most the
    // number of states.
    int steps = checked ? 1 : DRIFT / (1 - Math.getExponent(edges.smallest / states));

    long exponents = 0;
    for (int t = 0; t < count - 1; t += steps) {
      double sum = sum(alphas, t * stride, t * stride + states);
      if (sum < 1e-20 || sum > 1e20) {
        if (sum == 0) {
          return Double.NaN;
        }
        exponents += Math.getExponent(sum);
        sum = rescale(t * stride, states, sum);
      }
      edges.forward.run(alphas, gains, moved, t, Math.min(t + steps, count - 1));
      if (checked && !allAbove((t + 1) * stride, states, SAFE * sum)) {
        return Double.NaN;
      }
    }
    return exponents * Math.log(2);
  }

  private static double sum(double[] values, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += values[i];
    }
    return sum;
  }

  /** Scales by a power of two. The gains take it too, so that alpha times beta still sums to 1. */
  private double rescale(int at, int states, double sum) {
    double factor = Math.scalb(1.0, -Math.getExponent(sum));
    for (int i = at; i < at + states; i++) {
      alphas[i] *= factor;
      gains[i] *= factor;
    }
    return sum * factor;
  }

  private boolean allAbove(int at, int states, double bound) {
    for (int i = at; i < at + states; i++) {
      if (moved[i] < bound) {
        return false;
      }
    }
    return true;
  }

  /** As {@link LogTrellis#backward}. Each r takes the place of its frame's gains, and beta of p. */
  void backward(
      Graph graph, DenseEdges edges, int from, int count, double[] gamma, Posteriors result) {
    int last = (count - 1) * stride;
    for (int j = 0; j < graph.states; j++) {
      gains[last + j] = gamma[j] / moved[last + j];
    }
    result.record(from + count - 1, gamma);
    edges.backward.run(gains, gains, moved, count - 1, 0);
    double[][] earlier = earlierRows.get(graph.states, result.frames);
    double[][] later = laterRows.get(graph.states, result.frames);
    for (int j = 0; j < graph.states; j++) {
      gamma[j] = alphas[j] * moved[j];
      gather(j, count - 1, earlier[j], later[j], result.pairs, result.rows()[graph.rows[j]], from);
    }
    result.pairs += count - 1;
  }

  /**
   * Copies one state's pairs to a column on, and adds its posteriors between the first and last
   * frames.
   */
  private void gather(
      int state,
      int steps,
      double[] earlier,
      double[] later,
      int column,
      double[] posteriors,
      int from) {
    earlier[column] = alphas[state];
    for (int t = 1, at = stride + state; t < steps; t++, at += stride) {
      earlier[column + t] = alphas[at];
      later[column + t - 1] = gains[at];
      posteriors[from + t] += alphas[at] * moved[at];
    }
    later[column + steps - 1] = gains[steps * stride + state];
  }

  /** Adds the uses of each edge in all the backward passes of a window. */
  void countEdges(Graph graph, Posteriors result) {
    int pairs = result.pairs;
    DenseEdges edges = pairs == 0 ? null : graph.dense();
    if (edges == null) {
      return;
    }
    int states = graph.states;
    double[][] sums = new double[states][states];
    Dots.add(
        earlierRows.get(states, pairs),
        0,
        laterRows.get(states, pairs),
        sums,
        0,
        states,
        states,
        pairs);
    for (int j = 0; j < states; j++) {
      for (int k = graph.firstInto[j]; k < graph.firstInto[j + 1]; k++) {
        result.edges()[graph.ids[k]] += sums[graph.sources[k]][j] * edges.factors[k];
      }
    }
  }
}
