package dev.earmark.internal.kernel;

import java.util.Arrays;

/** Squared distances from frames to a fixed set of centres, each with its own scale a dimension. */
public final class Distances {
  /** The centres that the vector twin takes at once. */
  public static final int TILE = 3;

  /** The most frames in a call. */
  public static final int FRAMES = 256;

  /**
   * The distance between dimensions in the flat array of frames. The compiler would turn a simpler
   * number into two shifts, and then check bounds at every step.
   */
  public static final int STRIDE = FRAMES + 24;

  /** The room in a tile for each dimension: a power of two, for the same reason. */
  static final int STEP = 8;

  private static final VectorGate GATE = new VectorGate(100_000_000, VectorGate.Job.LARGE);

  /** For each tile of centres: by dimension, then centre, a scale and an offset. */
  private final double[][] tiles;

  private final double[] peaks;
  private final int centres;
  private final int dimensions;

  /** Takes {@code centres[g][d]}, {@code scales[g][d]} and {@code peaks[g]}. */
  public Distances(double[][] centres, double[][] scales, double[] peaks) {
    this.centres = centres.length;
    dimensions = centres[0].length;
    tiles = new double[(centres.length - 1) / TILE + 1][STEP * dimensions];
    this.peaks = Arrays.copyOf(peaks, TILE * tiles.length);
    for (int g = 0; g < centres.length; g++) {
      for (int d = 0; d < dimensions; d++) {
        tiles[g / TILE][STEP * d + 2 * (g % TILE)] = scales[g][d];
        tiles[g / TILE][STEP * d + 2 * (g % TILE) + 1] = -centres[g][d] * scales[g][d];
      }
    }
  }

  /** The rows that the result needs: the centres, rounded up to whole tiles. */
  public int rows() {
    return peaks.length;
  }

  /**
   * Sets {@code out[g][n]} to {@code peaks[g]} less half the sum over d of {@code ((x[d * STRIDE +
   * n] - centre) * scale)^2}.
   */
  public void logDensities(double[] x, int count, double[][] out) {
    if (GATE.admits((long) centres * dimensions * Math.max(count, 64))) {
      vector(x, count, out);
    } else {
      plain(x, count, out);
    }
  }

  void vector(double[] x, int count, double[][] out) {
    VectorDistances.logDensities(tiles, x, count, peaks, out);
  }

  void plain(double[] x, int count, double[][] out) {
    double[] row = new double[count];
    for (int g = 0; g < centres; g++) {
      Arrays.fill(out[g], 0, count, 0);
    }
    for (int d = 0; d < dimensions; d++) {
      System.arraycopy(x, d * STRIDE, row, 0, count);
      for (int g = 0; g < centres; g++) {
        int at = STEP * d + 2 * (g % TILE);
        addSquares(row, tiles[g / TILE][at], tiles[g / TILE][at + 1], out[g], count);
      }
    }
    for (int g = 0; g < centres; g++) {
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
