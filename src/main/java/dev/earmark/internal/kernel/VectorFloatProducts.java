package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Species.FLOATS;
import static dev.earmark.internal.kernel.Species.FLOAT_LANES;

import jdk.incubator.vector.FloatVector;

/** The vector twin of {@link FloatProducts}. */
final class VectorFloatProducts {
  /** This many rows of {@code b}, two vectors wide, stay in the first-level cache. */
  private static final int DEPTH = 128;

  private VectorFloatProducts() {}

  static void multiplyAdd(float[][] a, float[][] b, float[][] c, int rows, int inner, int columns) {
    for (int k = 0; k < inner; k += DEPTH) {
      for (int n = 0; n < columns; n += 2 * FLOAT_LANES) {
        for (int m = 0; m < rows; m += 4) {
          tile(a, b, c, m, rows - 1, n, k, Math.min(k + DEPTH, inner));
        }
      }
    }
  }

  /** Four rows by two vectors. Rows past the last repeat it, and store the same values again. */
  private static void tile(
      float[][] a, float[][] b, float[][] c, int m0, int last, int n, int from, int to) {
    int m1 = Math.min(m0 + 1, last);
    int m2 = Math.min(m0 + 2, last);
    int m3 = Math.min(m0 + 3, last);
    float[] a0 = a[m0];
    float[] a1 = a[m1];
    float[] a2 = a[m2];
    float[] a3 = a[m3];
    var left0 = FloatVector.fromArray(FLOATS, c[m0], n);
    var right0 = FloatVector.fromArray(FLOATS, c[m0], n + FLOAT_LANES);
    var left1 = FloatVector.fromArray(FLOATS, c[m1], n);
    var right1 = FloatVector.fromArray(FLOATS, c[m1], n + FLOAT_LANES);
    var left2 = FloatVector.fromArray(FLOATS, c[m2], n);
    var right2 = FloatVector.fromArray(FLOATS, c[m2], n + FLOAT_LANES);
    var left3 = FloatVector.fromArray(FLOATS, c[m3], n);
    var right3 = FloatVector.fromArray(FLOATS, c[m3], n + FLOAT_LANES);
    for (int k = from; k < to; k++) {
      var left = FloatVector.fromArray(FLOATS, b[k], n);
      var right = FloatVector.fromArray(FLOATS, b[k], n + FLOAT_LANES);
      var scale0 = FloatVector.broadcast(FLOATS, a0[k]);
      left0 = scale0.fma(left, left0);
      right0 = scale0.fma(right, right0);
      var scale1 = FloatVector.broadcast(FLOATS, a1[k]);
      left1 = scale1.fma(left, left1);
      right1 = scale1.fma(right, right1);
      var scale2 = FloatVector.broadcast(FLOATS, a2[k]);
      left2 = scale2.fma(left, left2);
      right2 = scale2.fma(right, right2);
      var scale3 = FloatVector.broadcast(FLOATS, a3[k]);
      left3 = scale3.fma(left, left3);
      right3 = scale3.fma(right, right3);
    }
    left0.intoArray(c[m0], n);
    right0.intoArray(c[m0], n + FLOAT_LANES);
    left1.intoArray(c[m1], n);
    right1.intoArray(c[m1], n + FLOAT_LANES);
    left2.intoArray(c[m2], n);
    right2.intoArray(c[m2], n + FLOAT_LANES);
    left3.intoArray(c[m3], n);
    right3.intoArray(c[m3], n + FLOAT_LANES);
  }
}
