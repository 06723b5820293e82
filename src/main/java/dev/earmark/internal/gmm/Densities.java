package dev.earmark.internal.gmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.internal.kernel.Distances;
import dev.earmark.internal.kernel.Softmax;
import dev.earmark.internal.math.Scratch;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The log densities of several mixtures, laid out for the kernels. Safe to share among threads. */
public final class Densities {
  /** Frames are worked on this many at a time, to stay in cache. */
  static final int BLOCK = Distances.FRAMES;

  private static final ThreadLocal<Buffers> BUFFERS = ThreadLocal.withInitial(Buffers::new);

  private static final class Buffers {

    final Scratch terms = new Scratch();
    final Scratch shares = new Scratch();
    final Scratch nodes = new Scratch();
    double[] centred = new double[0];
    final double[] logSums = new double[BLOCK];
  }

  /** As {@link Distances#logDensities}: each Gaussian's log peak less half its squared distance. */
  interface Metric {
    void logDensities(double[] centred, int count, double[][] out);
  }

  private final List<Mixture> mixtures;
  private final double[] origin;

  private final int[] states;
  private final Metric metric;

  /** Prepares mixtures of the same dimensions for scoring. */
  public Densities(List<Mixture> mixtures) {
    this(mixtures, medianOfMeans(mixtures));
  }

  /** Prepares them for training, with statistics relative to a point near the data. */
  public Densities(List<Mixture> mixtures, double[] origin) {
    this.mixtures = mixtures;
    this.origin = origin;
    List<double[]> centres = new ArrayList<>();
    List<double[]> whiteners = new ArrayList<>();
    for (Mixture mixture : mixtures) {
      for (int k = 0; k < mixture.components(); k++) {
        double[] centre = mixture.mean(k);
        Probabilities.addScaled(-1, origin, centre);
        centres.add(centre);
        whiteners.add(mixture.whitener(k));
      }
    }
    double[] logPeaks = new double[centres.size()];
    states = new int[centres.size()];
    int g = 0;
    for (int state = 0; state < mixtures.size(); state++) {
      for (double logPeak : mixtures.get(state).logPeaks()) {
        logPeaks[g] = logPeak;
        states[g++] = state;
      }
    }
    metric =
        mixtures.get(0).type().isMatrix()
            ? new FullMetric(centres, whiteners, logPeaks)
            : new Distances(
                    centres.toArray(new double[0][]), whiteners.toArray(new double[0][]), logPeaks)
                ::logDensities;
  }

  private static double[] medianOfMeans(List<Mixture> mixtures) {
    double[] median = new double[mixtures.get(0).dimensions()];
    double[] values = new double[mixtures.size()];
    for (int d = 0; d < median.length; d++) {
      for (int state = 0; state < values.length; state++) {
        values[state] = mixtures.get(state).mean(0, d);
      }
      Arrays.sort(values);
      median[d] = values[values.length / 2];
    }
    return median;
  }

  /** The number of mixtures. */
  public int states() {
    return mixtures.size();
  }

  /** The number of Gaussians in all. */
  public int gaussians() {
    return states.length;
  }

  /** Sets {@code nodes[state][t]}, a padded row, to the log density of each frame. */
  public void score(Frames frames, double[][] nodes) {
    evaluate(frames, nodes, false);
  }

  /** The log densities, in a buffer that this thread's next call overwrites. */
  public double[][] score(Frames frames) {
    double[][] nodes = BUFFERS.get().nodes.get(states(), frames.count());
    evaluate(frames, nodes, false);
    return nodes;
  }

  /** Scores frames and keeps what their statistics need, until this thread's next call. */
  public ScoredFrames evaluate(Frames frames) {
    double[][] nodes = BUFFERS.get().nodes.get(states(), frames.count());
    return new ScoredFrames(mixtures, states, origin, frames, nodes, evaluate(frames, nodes, true));
  }

  /** Returns each Gaussian's share of its state's density, for all frames if they are kept. */
  private double[][] evaluate(Frames frames, double[][] nodes, boolean keep) {
    if (frames.dimensions() != origin.length) {
      throw InputException.of(
          "frames have %d dimensions, but the model has %d; use the features that it was fitted on,"
              + " and if a matrix's columns are the frames, transpose it",
          frames.dimensions(), origin.length);
    }
    Buffers buffers = BUFFERS.get();
    if (buffers.centred.length < origin.length * Distances.STRIDE) {
      buffers.centred = new double[origin.length * Distances.STRIDE];
    }
    double[] centred = buffers.centred;
    double[][] terms = buffers.terms.get(gaussians() + Distances.TILE - 1, BLOCK);
    double[][] shares = buffers.shares.get(gaussians(), keep ? frames.count() : BLOCK);
    double[] logSums = buffers.logSums;
    for (int from = 0; from < frames.count(); from += BLOCK) {
      int count = Math.min(BLOCK, frames.count() - from);
      for (int d = 0; d < origin.length; d++) {
        frames.copyColumn(d, from, count, centred, d * Distances.STRIDE, origin[d]);
      }
      metric.logDensities(centred, count, terms);
      int first = 0;
      for (int state = 0; state < states(); state++) {
        int components = mixtures.get(state).components();

        if (components == 1) {
          System.arraycopy(terms[first], 0, nodes[state], from, count);
          Arrays.fill(shares[first], keep ? from : 0, keep ? from + count : 0, 1);
        } else if (keep) {
          Softmax.columns(
              Softmax.Stage.SHARES, terms, first, components, 0, count, shares, nodes[state], from);
        } else {
          Softmax.columns(
              Softmax.Stage.LOG_SUMS, terms, first, components, 0, count, shares, logSums, 0);
          System.arraycopy(logSums, 0, nodes[state], from, count);
        }
        first += components;
      }
    }
    return shares;
  }
}
