package dev.earmark.kernel;

import static dev.earmark.kernel.Species.DOUBLES;
import static dev.earmark.kernel.Species.DOUBLE_LANES;

import jdk.incubator.vector.DoubleVector;

/** The vector twin of {@link Distances}. */
final class VectorDistances {
  private VectorDistances() {}

  static void logDensities(
      double[][] tiles, double[][] x, int count, double[] peaks, double[][] out) {
    for (int n = 0; n < count; n += 2 * DOUBLE_LANES) {
      for (int index = 0; index < tiles.length; index++) {
        tile(tiles[index], x, n, peaks, out, 3 * index);
      }
    }
  }

  /** Three centres by two vectors of frames. A fourth would spill out of AVX2's registers. */
  private static void tile(
      double[] tile, double[][] x, int n, double[] peaks, double[][] out, int g) {
    var left0 = DoubleVector.zero(DOUBLES);
    var right0 = DoubleVector.zero(DOUBLES);
    var left1 = DoubleVector.zero(DOUBLES);
    var right1 = DoubleVector.zero(DOUBLES);
    var left2 = DoubleVector.zero(DOUBLES);
    var right2 = DoubleVector.zero(DOUBLES);
    for (int d = 0; d < tile.length / 6; d++) {
      var left = DoubleVector.fromArray(DOUBLES, x[d], n);
      var right = DoubleVector.fromArray(DOUBLES, x[d], n + DOUBLE_LANES);
      var scale = DoubleVector.broadcast(DOUBLES, tile[6 * d]);
      var offset = DoubleVector.broadcast(DOUBLES, tile[6 * d + 1]);
      var y = left.fma(scale, offset);
      var z = right.fma(scale, offset);
      left0 = y.fma(y, left0);
      right0 = z.fma(z, right0);
      scale = DoubleVector.broadcast(DOUBLES, tile[6 * d + 2]);
      offset = DoubleVector.broadcast(DOUBLES, tile[6 * d + 3]);
      y = left.fma(scale, offset);
      z = right.fma(scale, offset);
      left1 = y.fma(y, left1);
      right1 = z.fma(z, right1);
      scale = DoubleVector.broadcast(DOUBLES, tile[6 * d + 4]);
      offset = DoubleVector.broadcast(DOUBLES, tile[6 * d + 5]);
      y = left.fma(scale, offset);
      z = right.fma(scale, offset);
      left2 = y.fma(y, left2);
      right2 = z.fma(z, right2);
    }
    var half = DoubleVector.broadcast(DOUBLES, -0.5);
    var peak0 = DoubleVector.broadcast(DOUBLES, peaks[g]);
    left0.fma(half, peak0).intoArray(out[g], n);
    right0.fma(half, peak0).intoArray(out[g], n + DOUBLE_LANES);
    var peak1 = DoubleVector.broadcast(DOUBLES, peaks[Math.min(g + 1, peaks.length - 1)]);
    left1.fma(half, peak1).intoArray(out[g + 1], n);
    right1.fma(half, peak1).intoArray(out[g + 1], n + DOUBLE_LANES);
    var peak2 = DoubleVector.broadcast(DOUBLES, peaks[Math.min(g + 2, peaks.length - 1)]);
    left2.fma(half, peak2).intoArray(out[g + 2], n);
    right2.fma(half, peak2).intoArray(out[g + 2], n + DOUBLE_LANES);
  }
}
