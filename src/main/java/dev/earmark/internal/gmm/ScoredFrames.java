package dev.earmark.internal.gmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.internal.kernel.Products;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.internal.math.Scratch;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Frames with their log densities, ready to be weighed into statistics. Those are a matrix product:
 * the rows 1, x and x x' over frames, times each frame's weight on each Gaussian.
 */
public final class ScoredFrames {
  /** Smaller posteriors count as zero, which keeps products clear of slow subnormal numbers. */
  private static final double NEGLIGIBLE = 1e-100;

  private static final ThreadLocal<Buffers> BUFFERS = ThreadLocal.withInitial(Buffers::new);

  private static final class Buffers {
    final Scratch linear = new Scratch();
    final Scratch products = new Scratch();
    final Scratch weights = new Scratch();
    final Scratch sums = new Scratch();
  }

  private final List<Mixture> mixtures;

  /** The state of each Gaussian. */
  private final int[] states;

  private final double[] origin;
  private final Frames frames;
  private final double[][] nodes;
  private final double[][] shares;

  ScoredFrames(
      List<Mixture> mixtures,
      int[] states,
      double[] origin,
      Frames frames,
      double[][] nodes,
      double[][] shares) {
    this.mixtures = mixtures;
    this.states = states;
    this.origin = origin;
    this.frames = frames;
    this.nodes = nodes;
    this.shares = shares;
  }

  /** The log densities as {@code [state][frame]}. The caller may change them. */
  public double[][] nodes() {
    return nodes;
  }

  /** The statistics of each mixture, given {@code posteriors[frame][state]}. */
  public List<MixtureStatistics> statistics(double[][] posteriors) {
    int size = origin.length;
    boolean matrix = mixtures.get(0).type().isMatrix();
    int terms = 1 + size + (matrix ? size * (size + 1) / 2 : size);
    int gaussians = states.length;
    Buffers buffers = BUFFERS.get();
    double[][] sums = buffers.sums.get(terms, gaussians);
    for (int term = 0; term < terms; term++) {
      Arrays.fill(sums[term], 0, Rows.padded(gaussians), 0);
    }
    double[][] weights = buffers.weights.get(Densities.BLOCK, gaussians);
    for (int from = 0; from < frames.count(); from += Densities.BLOCK) {
      int count = Math.min(Densities.BLOCK, frames.count() - from);
      weigh(posteriors, from, count, weights);
      addBlock(from, count, weights, gaussians, sums, buffers);
    }
    return byMixture(sums, terms);
  }

  private void addBlock(
      int from, int count, double[][] weights, int gaussians, double[][] sums, Buffers buffers) {
    int size = origin.length;
    boolean matrix = mixtures.get(0).type().isMatrix();
    double[][] rows = buffers.linear.get(1 + 2 * size, Densities.BLOCK);
    double[][] x = Arrays.copyOfRange(rows, 1, 1 + size);
    Arrays.fill(rows[0], 0, count, 1);
    Densities.centre(frames, from, count, origin, x);
    for (int d = 0; d < size && !matrix; d++) {
      multiply(x[d], x[d], rows[1 + size + d], count);
    }
    Products.multiplyAdd(rows, weights, sums, 1 + (matrix ? size : 2 * size), count, gaussians);
    int at = 1 + size;
    for (int d = 0; d < size && matrix; d++) {
      double[][] products = buffers.products.get(size, Densities.BLOCK);
      for (int e = 0; e <= d; e++) {
        multiply(x[d], x[e], products[e], count);
      }
      double[][] own = Arrays.copyOfRange(sums, at, at + d + 1);
      Products.multiplyAdd(products, weights, own, d + 1, count, gaussians);
      at += d + 1;
    }
  }

  private void weigh(double[][] posteriors, int from, int count, double[][] weights) {
    for (int t = 0; t < count; t++) {
      weigh(posteriors[from + t], from + t, weights[t]);
    }
  }

  /** Sets the posterior of each Gaussian at one frame. */
  private void weigh(double[] posteriors, int frame, double[] weights) {
    for (int g = 0; g < states.length; g++) {
      // Adding and taking away a larger number rounds tiny ones to zero, without a branch.
      weights[g] = ((posteriors[states[g]] + NEGLIGIBLE) - NEGLIGIBLE) * shares[g][frame];
    }
  }

  private static void multiply(double[] a, double[] b, double[] product, int count) {
    for (int t = 0; t < count; t++) {
      product[t] = a[t] * b[t];
    }
  }

  private List<MixtureStatistics> byMixture(double[][] sums, int terms) {
    List<MixtureStatistics> statistics = new ArrayList<>();
    int g = 0;
    for (Mixture mixture : mixtures) {
      double[][] own = new double[mixture.components()][terms];
      for (double[] component : own) {
        gather(sums, g++, component);
      }
      statistics.add(new MixtureStatistics(origin, own));
    }
    return statistics;
  }

  private static void gather(double[][] rows, int index, double[] column) {
    for (int i = 0; i < column.length; i++) {
      column[i] = rows[i][index];
    }
  }
}
