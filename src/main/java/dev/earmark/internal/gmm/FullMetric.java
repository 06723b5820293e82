package dev.earmark.internal.gmm;

import dev.earmark.internal.kernel.Distances;
import dev.earmark.internal.kernel.Products;
import dev.earmark.internal.math.Scratch;
import java.util.Arrays;
import java.util.List;

/** Mahalanobis distances under full covariances: the squared length of W x - W mean. */
final class FullMetric implements Densities.Metric {
  /** W is lower triangular, so it is applied a few rows at a time, each over the columns it has. */
  private static final int BAND = 10;

  private static final ThreadLocal<Scratch> WHITENED = ThreadLocal.withInitial(Scratch::new);

  private static final ThreadLocal<Scratch> CENTRED = ThreadLocal.withInitial(Scratch::new);

  private final List<double[]> whiteners;
  private final double[][] centres;
  private final double[] logPeaks;
  private final int dimensions;

  /** The rows of each W, by Gaussian and band. */
  private final double[][][][] bands;

  FullMetric(List<double[]> means, List<double[]> whiteners, double[] logPeaks) {
    this.logPeaks = logPeaks;
    this.whiteners = whiteners;
    dimensions = means.get(0).length;
    centres = new double[means.size()][];
    bands = new double[means.size()][(dimensions + BAND - 1) / BAND][BAND][];
    for (int g = 0; g < centres.length; g++) {
      centres[g] = Matrices.apply(whiteners.get(g), false, means.get(g));
      for (int d = 0; d < dimensions; d++) {
        bands[g][d / BAND][d % BAND] =
            Arrays.copyOfRange(whiteners.get(g), d * dimensions, (d + 1) * dimensions);
      }
    }
  }

  @Override
  public void logDensities(double[] frames, int count, double[][] out) {
    double[][] centred = CENTRED.get().get(dimensions, count);
    for (int d = 0; d < dimensions; d++) {
      System.arraycopy(frames, d * Distances.STRIDE, centred[d], 0, count);
    }
    double[][] whitened = WHITENED.get().get(BAND, count);
    int first = 0;
    while (first < centres.length) {
      // Tied components share their W, and so the product.
      int end = first + 1;
      while (end < centres.length && whiteners.get(end) == whiteners.get(first)) {
        end++;
      }
      for (int d = 0; d < dimensions; d += BAND) {
        int rows = Math.min(BAND, dimensions - d);
        Products.multiply(bands[first][d / BAND], centred, whitened, rows, d + rows, count);
        for (int g = first; g < end; g++) {
          if (d == 0) {
            Arrays.fill(out[g], 0, count, logPeaks[g]);
          }
          for (int row = 0; row < rows; row++) {
            takeHalfSquares(whitened[row], centres[g][d + row], out[g], count);
          }
        }
      }
      first = end;
    }
  }

  private static void takeHalfSquares(double[] row, double centre, double[] sums, int count) {
    for (int t = 0; t < count; t++) {
      double gap = row[t] - centre;
      sums[t] -= 0.5 * gap * gap;
    }
  }
}
