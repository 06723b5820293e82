package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Species.DOUBLES;
import static dev.earmark.internal.kernel.Species.DOUBLE_LANES;

import jdk.incubator.vector.DoubleVector;

/** The vector twin of {@link Distances}. */
final class VectorDistances {
  private VectorDistances() {}

  static void logDensities(
      double[][] tiles, double[][] x, int count, double[] peaks, double[][] out) {
    for (int n = 0; n < count; n += 2 * DOUBLE_LANES) {
      for (int index = 0; index < tiles.length; index++) {
        tile(tiles[index], x, n, out, 4 * index);
      }
    }
    for (int g = 0; g < Math.min(peaks.length, 4 * tiles.length); g++) {
      finish(peaks[g], out[g], count);
    }
  }

  /** Four centres by two vectors of frames. */
  private static void tile(double[] tile, double[][] x, int n, double[][] out, int g) {
    var left0 = DoubleVector.zero(DOUBLES);
    var right0 = DoubleVector.zero(DOUBLES);
    var left1 = DoubleVector.zero(DOUBLES);
    var right1 = DoubleVector.zero(DOUBLES);
    var left2 = DoubleVector.zero(DOUBLES);
    var right2 = DoubleVector.zero(DOUBLES);
    var left3 = DoubleVector.zero(DOUBLES);
    var right3 = DoubleVector.zero(DOUBLES);
    for (int d = 0; d < tile.length >> 3; d++) {
      var left = DoubleVector.fromArray(DOUBLES, x[d], n);
      var right = DoubleVector.fromArray(DOUBLES, x[d], n + DOUBLE_LANES);
      var scale = DoubleVector.broadcast(DOUBLES, tile[8 * d]);
      var offset = DoubleVector.broadcast(DOUBLES, tile[8 * d + 1]);
      var y = left.fma(scale, offset);
      var z = right.fma(scale, offset);
      left0 = y.fma(y, left0);
      right0 = z.fma(z, right0);
      scale = DoubleVector.broadcast(DOUBLES, tile[8 * d + 2]);
      offset = DoubleVector.broadcast(DOUBLES, tile[8 * d + 3]);
      y = left.fma(scale, offset);
      z = right.fma(scale, offset);
      left1 = y.fma(y, left1);
      right1 = z.fma(z, right1);
      scale = DoubleVector.broadcast(DOUBLES, tile[8 * d + 4]);
      offset = DoubleVector.broadcast(DOUBLES, tile[8 * d + 5]);
      y = left.fma(scale, offset);
      z = right.fma(scale, offset);
      left2 = y.fma(y, left2);
      right2 = z.fma(z, right2);
      scale = DoubleVector.broadcast(DOUBLES, tile[8 * d + 6]);
      offset = DoubleVector.broadcast(DOUBLES, tile[8 * d + 7]);
      y = left.fma(scale, offset);
      z = right.fma(scale, offset);
      left3 = y.fma(y, left3);
      right3 = z.fma(z, right3);
    }
    left0.intoArray(out[g], n);
    right0.intoArray(out[g], n + DOUBLE_LANES);
    left1.intoArray(out[g + 1], n);
    right1.intoArray(out[g + 1], n + DOUBLE_LANES);
    left2.intoArray(out[g + 2], n);
    right2.intoArray(out[g + 2], n + DOUBLE_LANES);
    left3.intoArray(out[g + 3], n);
    right3.intoArray(out[g + 3], n + DOUBLE_LANES);
  }

  private static void finish(double peak, double[] sums, int count) {
    for (int n = 0; n < count; n += DOUBLE_LANES) {
      var sum = DoubleVector.fromArray(DOUBLES, sums, n);
      sum.fma(DoubleVector.broadcast(DOUBLES, -0.5), DoubleVector.broadcast(DOUBLES, peak))
          .intoArray(sums, n);
    }
  }
}
