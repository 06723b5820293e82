package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Dots.DEPTH;
import static dev.earmark.internal.kernel.Dots.STRANDS;
import static dev.earmark.internal.kernel.Species.DOUBLES;
import static dev.earmark.internal.kernel.Species.DOUBLE_LANES;

import jdk.incubator.vector.DoubleVector;

/** The vector twin of {@link Dots}. */
final class VectorDots {
  private VectorDots() {}

  /** Works in tiles of two rows by four columns. Those past the last repeat it, and are dropped. */
  static void add(double[][] a, double[][] b, double[][] c, int rows, int columns, int count) {
    double[] strands = new double[8 * STRANDS];
    for (int from = 0; from < count; from += DEPTH) {
      int to = Math.min(count, from + DEPTH);
      for (int n = 0; n < columns; n += 4) {
        for (int m = 0; m < rows; m += 2) {
          for (int lane = 0; lane < STRANDS; lane += DOUBLE_LANES) {
            tile(a[m], a[Math.min(m + 1, rows - 1)], b, n, columns - 1, from + lane, to, strands);
          }
          for (int i = 0; i < 8 && m + i / 4 < rows; i++) {
            if (n + i % 4 < columns) {
              c[m + i / 4][n + i % 4] += Dots.total(strands, i * STRANDS);
            }
          }
        }
      }
    }
  }

  private static void tile(
      double[] a0, double[] a1, double[][] b, int n, int last, int from, int to, double[] strands) {
    double[] b0 = b[n];
    double[] b1 = b[Math.min(n + 1, last)];
    double[] b2 = b[Math.min(n + 2, last)];
    double[] b3 = b[Math.min(n + 3, last)];
    var upper0 = DoubleVector.zero(DOUBLES);
    var upper1 = upper0;
    var upper2 = upper0;
    var upper3 = upper0;
    var lower0 = upper0;
    var lower1 = upper0;
    var lower2 = upper0;
    var lower3 = upper0;
    for (int t = from; t < to; t += STRANDS) {
      var upper = DoubleVector.fromArray(DOUBLES, a0, t);
      var lower = DoubleVector.fromArray(DOUBLES, a1, t);
      var column0 = DoubleVector.fromArray(DOUBLES, b0, t);
      upper0 = upper.fma(column0, upper0);
      lower0 = lower.fma(column0, lower0);
      var column1 = DoubleVector.fromArray(DOUBLES, b1, t);
      upper1 = upper.fma(column1, upper1);
      lower1 = lower.fma(column1, lower1);
      var column2 = DoubleVector.fromArray(DOUBLES, b2, t);
      upper2 = upper.fma(column2, upper2);
      lower2 = lower.fma(column2, lower2);
      var column3 = DoubleVector.fromArray(DOUBLES, b3, t);
      upper3 = upper.fma(column3, upper3);
      lower3 = lower.fma(column3, lower3);
    }
    int lane = from % STRANDS;
    upper0.intoArray(strands, lane);
    upper1.intoArray(strands, lane + STRANDS);
    upper2.intoArray(strands, lane + 2 * STRANDS);
    upper3.intoArray(strands, lane + 3 * STRANDS);
    lower0.intoArray(strands, lane + 4 * STRANDS);
    lower1.intoArray(strands, lane + 5 * STRANDS);
    lower2.intoArray(strands, lane + 6 * STRANDS);
    lower3.intoArray(strands, lane + 7 * STRANDS);
  }
}
