package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Species.DOUBLES;
import static dev.earmark.internal.kernel.Species.DOUBLE_LANES;

import jdk.incubator.vector.DoubleVector;

/** The vector twin of {@link Distances}. */
final class VectorDistances {
  private VectorDistances() {}

  static void logDensities(
      double[][] tiles, double[] x, int count, double[] peaks, double[][] out) {
    int dimensions = tiles[0].length / Distances.STEP;

    for (int n = 0; n < count; n += 2 * DOUBLE_LANES) {
      for (int index = 0; index < tiles.length; index++) {
        tile(tiles[index], dimensions, x, peaks, out, Distances.TILE * index, n);
      }
    }
  }

  /** Three centres by two vectors of frames. With more, the compiler runs out of registers. */
  private static void tile(
      double[] tile, int dimensions, double[] x, double[] peaks, double[][] out, int g, int n) {
    var left0 = DoubleVector.zero(DOUBLES);
    var right0 = DoubleVector.zero(DOUBLES);
    var left1 = DoubleVector.zero(DOUBLES);
    var right1 = DoubleVector.zero(DOUBLES);
    var left2 = DoubleVector.zero(DOUBLES);
    var right2 = DoubleVector.zero(DOUBLES);
    for (int d = 0; d < dimensions; d++) {
      int at = Distances.STEP * d;
      var left = DoubleVector.fromArray(DOUBLES, x, d * Distances.STRIDE + n);
      var right = DoubleVector.fromArray(DOUBLES, x, d * Distances.STRIDE + n + DOUBLE_LANES);
      var scale = DoubleVector.broadcast(DOUBLES, tile[at]);
      var offset = DoubleVector.broadcast(DOUBLES, tile[at + 1]);
      var y = left.fma(scale, offset);
      left0 = y.fma(y, left0);
      var z = right.fma(scale, offset);
      right0 = z.fma(z, right0);
      scale = DoubleVector.broadcast(DOUBLES, tile[at + 2]);
      offset = DoubleVector.broadcast(DOUBLES, tile[at + 3]);
      y = left.fma(scale, offset);
      left1 = y.fma(y, left1);
      z = right.fma(scale, offset);
      right1 = z.fma(z, right1);
      scale = DoubleVector.broadcast(DOUBLES, tile[at + 4]);
      offset = DoubleVector.broadcast(DOUBLES, tile[at + 5]);
      y = left.fma(scale, offset);
      left2 = y.fma(y, left2);
      z = right.fma(scale, offset);
      right2 = z.fma(z, right2);
    }
    var half = DoubleVector.broadcast(DOUBLES, -0.5);
    var peak = DoubleVector.broadcast(DOUBLES, peaks[g]);
    left0.fma(half, peak).intoArray(out[g], n);
    right0.fma(half, peak).intoArray(out[g], n + DOUBLE_LANES);
    peak = DoubleVector.broadcast(DOUBLES, peaks[g + 1]);
    left1.fma(half, peak).intoArray(out[g + 1], n);
    right1.fma(half, peak).intoArray(out[g + 1], n + DOUBLE_LANES);
    peak = DoubleVector.broadcast(DOUBLES, peaks[g + 2]);
    left2.fma(half, peak).intoArray(out[g + 2], n);
    right2.fma(half, peak).intoArray(out[g + 2], n + DOUBLE_LANES);
  }
}
