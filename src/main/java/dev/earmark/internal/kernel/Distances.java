package dev.earmark.internal.kernel;

import java.util.Arrays;

/** Squared distances from frames to a fixed set of centres, each with its own scale a dimension. */
public final class Distances {
  private static final VectorGate GATE = new VectorGate(100_000_000);

  /** For each four centres: by dimension, then centre, a scale and an offset. */
  private final double[][] tiles;

  private final int centres;
  private final int dimensions;

  /** Takes {@code centres[g][d]} and {@code scales[g][d]}. */
  public Distances(double[][] centres, double[][] scales) {
    this.centres = centres.length;
    dimensions = centres[0].length;
    tiles = new double[(centres.length + 3) / 4][8 * dimensions];
    for (int g = 0; g < centres.length; g++) {
      for (int d = 0; d < dimensions; d++) {
        tiles[g / 4][8 * d + 2 * (g % 4)] = scales[g][d];
        tiles[g / 4][8 * d + 2 * (g % 4) + 1] = -centres[g][d] * scales[g][d];
      }
    }
  }

  /** The rows that the result needs: the centres, rounded up to a multiple of four. */
  public int rows() {
    return 4 * tiles.length;
  }

  /**
   * Sets {@code out[g][n]} to {@code peaks[g]} less half the sum over d of {@code ((x[d][n] -
   * centre) * scale)^2}.
   */
  public void logDensities(double[][] x, int count, double[] peaks, double[][] out) {
    if (GATE.admits((long) centres * dimensions * Math.max(count, 64))) {
      vector(x, count, peaks, out);
    } else {
      plain(x, count, peaks, out);
    }
  }

  void vector(double[][] x, int count, double[] peaks, double[][] out) {
    VectorDistances.logDensities(tiles, x, count, peaks, out);
  }

  void plain(double[][] x, int count, double[] peaks, double[][] out) {
    for (int g = 0; g < centres; g++) {
      Arrays.fill(out[g], 0, count, 0);
      for (int d = 0; d < dimensions; d++) {
        int at = 8 * d + 2 * (g % 4);
        addSquares(x[d], tiles[g / 4][at], tiles[g / 4][at + 1], out[g], count);
      }
      finish(peaks[g], out[g], count);
    }
  }

  private static void finish(double peak, double[] sums, int count) {
    for (int n = 0; n < count; n++) {
      sums[n] = Hardware.fma(sums[n], -0.5, peak);
    }
  }

  private static void addSquares(
      double[] x, double scale, double offset, double[] sums, int count) {
    for (int n = 0; n < count; n++) {
      double z = Hardware.fma(x[n], scale, offset);
      sums[n] = Hardware.fma(z, z, sums[n]);
    }
  }
}
