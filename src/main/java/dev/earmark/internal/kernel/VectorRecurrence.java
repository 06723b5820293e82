package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Species.DOUBLES;
import static dev.earmark.internal.kernel.Species.DOUBLE_LANES;

import jdk.incubator.vector.DoubleVector;

/** The vector twin of {@link Recurrence}. */
final class VectorRecurrence {
  private VectorRecurrence() {}

  static void step(
      double[] x, double[][] matrix, double[] gains, double[] moved, double[] weighted) {
    if (matrix.length <= DOUBLE_LANES) {
      var sum = DoubleVector.zero(DOUBLES);
      for (int i = 0; i < matrix.length; i++) {
        var row = DoubleVector.fromArray(DOUBLES, matrix[i], 0);
        sum = DoubleVector.broadcast(DOUBLES, x[i]).fma(row, sum);
      }
      sum.intoArray(moved, 0);
      sum.mul(DoubleVector.fromArray(DOUBLES, gains, 0)).intoArray(weighted, 0);
      return;
    }
    for (int j = 0; j < matrix.length; j += 2 * DOUBLE_LANES) {
      pair(x, matrix, gains, moved, weighted, j);
    }
  }

  private static void pair(
      double[] x, double[][] matrix, double[] gains, double[] moved, double[] weighted, int j) {
    int k = j + DOUBLE_LANES;
    var left = DoubleVector.zero(DOUBLES);
    var right = DoubleVector.zero(DOUBLES);
    for (int i = 0; i < matrix.length; i++) {
      var scale = DoubleVector.broadcast(DOUBLES, x[i]);
      left = scale.fma(DoubleVector.fromArray(DOUBLES, matrix[i], j), left);
      right = scale.fma(DoubleVector.fromArray(DOUBLES, matrix[i], k), right);
    }
    left.intoArray(moved, j);
    right.intoArray(moved, k);
    left.mul(DoubleVector.fromArray(DOUBLES, gains, j)).intoArray(weighted, j);
    right.mul(DoubleVector.fromArray(DOUBLES, gains, k)).intoArray(weighted, k);
  }
}
