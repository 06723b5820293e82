package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Species.DOUBLES;
import static dev.earmark.internal.kernel.Species.DOUBLE_LANES;

import jdk.incubator.vector.DoubleVector;

/**
 * The vector twin of {@link Products}. A strip of {@code b}, two vectors wide, is first copied into
 * one flat panel, whose bounds the compiler checks once and not at every step.
 */
final class VectorProducts {
  private static final int WIDTH = 2 * DOUBLE_LANES;

  /** A panel of this many rows stays in the first-level cache. */
  private static final int DEPTH = 128;

  /** This many rows of {@code a} and {@code c} stay in the second. */
  private static final int HEIGHT = 260;

  private static final ThreadLocal<double[]> PANEL =
      ThreadLocal.withInitial(() -> new double[DEPTH * WIDTH]);

  private VectorProducts() {}

  static void multiplyAdd(
      double[][] a, double[][] b, double[][] c, int rows, int inner, int columns) {
    double[] panel = PANEL.get();
    for (int first = 0; first < rows; first += HEIGHT) {
      for (int k = 0; k < inner; k += DEPTH) {
        int depth = Math.min(DEPTH, inner - k);
        for (int n = 0; n < columns; n += WIDTH) {
          pack(b, k, depth, n, panel);
          for (int m = first; m < Math.min(rows, first + HEIGHT); m += 5) {
            tile(a, k, depth, panel, c, m, rows - 1, n);
          }
        }
      }
    }
  }

  /** Lays two vectors from column n of each of some rows end to end. */
  private static void pack(double[][] b, int first, int depth, int n, double[] panel) {
    for (int k = 0; k < depth; k++) {
      double[] row = b[first + k];
      DoubleVector.fromArray(DOUBLES, row, n).intoArray(panel, k * WIDTH);
      DoubleVector.fromArray(DOUBLES, row, n + DOUBLE_LANES)
          .intoArray(panel, k * WIDTH + DOUBLE_LANES);
    }
  }

  /** Five rows by two vectors. Rows past the last repeat it, and store the same values again. */
  private static void tile(
      double[][] a, int from, int depth, double[] panel, double[][] c, int m0, int last, int n) {
    int m1 = Math.min(m0 + 1, last);
    int m2 = Math.min(m0 + 2, last);
    int m3 = Math.min(m0 + 3, last);
    int m4 = Math.min(m0 + 4, last);
    double[] a0 = a[m0];
    double[] a1 = a[m1];
    double[] a2 = a[m2];
    double[] a3 = a[m3];
    double[] a4 = a[m4];
    var left0 = DoubleVector.fromArray(DOUBLES, c[m0], n);
    var right0 = DoubleVector.fromArray(DOUBLES, c[m0], n + DOUBLE_LANES);
    var left1 = DoubleVector.fromArray(DOUBLES, c[m1], n);
    var right1 = DoubleVector.fromArray(DOUBLES, c[m1], n + DOUBLE_LANES);
    var left2 = DoubleVector.fromArray(DOUBLES, c[m2], n);
    var right2 = DoubleVector.fromArray(DOUBLES, c[m2], n + DOUBLE_LANES);
    var left3 = DoubleVector.fromArray(DOUBLES, c[m3], n);
    var right3 = DoubleVector.fromArray(DOUBLES, c[m3], n + DOUBLE_LANES);
    var left4 = DoubleVector.fromArray(DOUBLES, c[m4], n);
    var right4 = DoubleVector.fromArray(DOUBLES, c[m4], n + DOUBLE_LANES);
    for (int k = 0; k < depth; k++) {
      var left = DoubleVector.fromArray(DOUBLES, panel, k * WIDTH);
      var right = DoubleVector.fromArray(DOUBLES, panel, k * WIDTH + DOUBLE_LANES);
      var scale0 = DoubleVector.broadcast(DOUBLES, a0[from + k]);
      left0 = scale0.fma(left, left0);
      right0 = scale0.fma(right, right0);
      var scale1 = DoubleVector.broadcast(DOUBLES, a1[from + k]);
      left1 = scale1.fma(left, left1);
      right1 = scale1.fma(right, right1);
      var scale2 = DoubleVector.broadcast(DOUBLES, a2[from + k]);
      left2 = scale2.fma(left, left2);
      right2 = scale2.fma(right, right2);
      var scale3 = DoubleVector.broadcast(DOUBLES, a3[from + k]);
      left3 = scale3.fma(left, left3);
      right3 = scale3.fma(right, right3);
      var scale4 = DoubleVector.broadcast(DOUBLES, a4[from + k]);
      left4 = scale4.fma(left, left4);
      right4 = scale4.fma(right, right4);
    }
    left0.intoArray(c[m0], n);
    right0.intoArray(c[m0], n + DOUBLE_LANES);
    left1.intoArray(c[m1], n);
    right1.intoArray(c[m1], n + DOUBLE_LANES);
    left2.intoArray(c[m2], n);
    right2.intoArray(c[m2], n + DOUBLE_LANES);
    left3.intoArray(c[m3], n);
    right3.intoArray(c[m3], n + DOUBLE_LANES);
    left4.intoArray(c[m4], n);
    right4.intoArray(c[m4], n + DOUBLE_LANES);
  }
}
