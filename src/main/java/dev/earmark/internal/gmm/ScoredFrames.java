package dev.earmark.internal.gmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.internal.kernel.Dots;
import dev.earmark.internal.math.Scratch;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Frames with their log densities, ready to be weighed into statistics. Those are dot products over
 * frames, of each Gaussian's weights with the rows 1, x and x x'.
 */
public final class ScoredFrames {
  /** Smaller posteriors count as zero, which keeps products clear of slow subnormal numbers. */
  private static final double NEGLIGIBLE = 1e-100;

  private static final ThreadLocal<Buffers> BUFFERS = ThreadLocal.withInitial(Buffers::new);

  private static final class Buffers {
    final Scratch linear = new Scratch();
    final Scratch products = new Scratch();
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

  /** The statistics of each mixture, given {@code posteriors[state][frame]}. Call it once. */
  public List<MixtureStatistics> statistics(double[][] posteriors) {
    int size = origin.length;
    boolean matrix = mixtures.get(0).type().isMatrix();
    double[][] sums = new double[states.length][1 + size + (matrix ? size * (size + 1) / 2 : size)];
    for (int g = 0; g < states.length; g++) {
      weigh(posteriors[states[g]], shares[g], frames.count());
    }
    for (int from = 0; from < frames.count(); from += Dots.DEPTH) {
      addBlock(from, Math.min(Dots.DEPTH, frames.count() - from), matrix, sums);
    }
    List<MixtureStatistics> statistics = new ArrayList<>();
    int g = 0;
    for (Mixture mixture : mixtures) {
      statistics.add(
          new MixtureStatistics(origin, Arrays.copyOfRange(sums, g, g + mixture.components())));
      g += mixture.components();
    }
    return statistics;
  }

  private void addBlock(int from, int count, boolean matrix, double[][] sums) {
    int size = origin.length;
    Buffers buffers = BUFFERS.get();
    int at = 1 + (matrix ? size : 2 * size);
    double[][] rows = buffers.linear.get(at, Dots.DEPTH);
    double[][] x = Arrays.copyOfRange(rows, 1, 1 + size);
    Arrays.fill(rows[0], 0, count, 1);
    for (int d = 0; d < size; d++) {
      frames.copyColumn(d, from, count, x[d], 0, origin[d]);
      if (!matrix) {
        multiply(x[d], x[d], rows[1 + size + d], count);
      }
    }
    Dots.add(shares, from, rows, sums, 0, sums.length, at, count);
    for (int d = 0; d < size && matrix; d++) {
      double[][] products = buffers.products.get(size, Dots.DEPTH);
      for (int e = 0; e <= d; e++) {
        multiply(x[d], x[e], products[e], count);
      }
      Dots.add(shares, from, products, sums, at, sums.length, d + 1, count);
      at += d + 1;
    }
  }

  /** Turns a Gaussian's shares of its state into its posteriors. */
  private static void weigh(double[] posteriors, double[] shares, int count) {
    for (int t = 0; t < count; t++) {
      // Adding and taking away a larger number rounds tiny ones to zero, without a branch.
      shares[t] *= (posteriors[t] + NEGLIGIBLE) - NEGLIGIBLE;
    }
  }

  private static void multiply(double[] a, double[] b, double[] product, int count) {
    for (int t = 0; t < count; t++) {
      product[t] = a[t] * b[t];
    }
  }
}
