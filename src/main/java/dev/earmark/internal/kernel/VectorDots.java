package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Dots.STRANDS;
import static dev.earmark.internal.kernel.Species.DOUBLES;
import static dev.earmark.internal.kernel.Species.DOUBLE_LANES;

import jdk.incubator.vector.DoubleVector;

/** The vector twin of {@link Dots}. */
final class VectorDots {
  private VectorDots() {}

  /** Works in tiles of five rows by two columns. Those past the last repeat it, and are dropped. */
  static void add(
      double[][] a,
      int from,
      double[][] b,
      double[][] c,
      int at,
      int rows,
      int columns,
      int count) {
    double[] strands = new double[10 * STRANDS];
    for (int start = 0; start < count; start += Dots.DEPTH) {
      int end = Math.min(count, start + Dots.DEPTH);
      for (int m = 0; m < rows; m += 5) {
        for (int n = 0; n < columns; n += 2) {
          for (int lane = 0; lane < STRANDS; lane += DOUBLE_LANES) {
            tile(
                a,
                m,
                rows - 1,
                from,
                b[n],
                b[Math.min(n + 1, columns - 1)],
                start + lane,
                end,
                strands);
          }
          addTotals(strands, c, m, Math.min(5, rows - m), at + n, n + 1 < columns);
        }
      }
    }
  }

  private static void addTotals(
      double[] strands, double[][] c, int m, int rows, int n, boolean both) {
    for (int i = 0; i < rows; i++) {
      c[m + i][n] += Dots.total(strands, 2 * i * STRANDS);
      if (both) {
        c[m + i][n + 1] += Dots.total(strands, (2 * i + 1) * STRANDS);
      }
    }
  }

  private static void tile(
      double[][] a,
      int m,
      int last,
      int from,
      double[] b0,
      double[] b1,
      int start,
      int end,
      double[] strands) {
    double[] a0 = a[m];
    double[] a1 = a[Math.min(m + 1, last)];
    double[] a2 = a[Math.min(m + 2, last)];
    double[] a3 = a[Math.min(m + 3, last)];
    double[] a4 = a[Math.min(m + 4, last)];
    var left0 = DoubleVector.zero(DOUBLES);
    var right0 = DoubleVector.zero(DOUBLES);
    var left1 = DoubleVector.zero(DOUBLES);
    var right1 = DoubleVector.zero(DOUBLES);
    var left2 = DoubleVector.zero(DOUBLES);
    var right2 = DoubleVector.zero(DOUBLES);
    var left3 = DoubleVector.zero(DOUBLES);
    var right3 = DoubleVector.zero(DOUBLES);
    var left4 = DoubleVector.zero(DOUBLES);
    var right4 = DoubleVector.zero(DOUBLES);
    // With < in place of !=, the compiler would unroll this loop and run out of registers.
    for (int t = start, stop = end + start % STRANDS; t != stop; t += STRANDS) {
      var left = DoubleVector.fromArray(DOUBLES, b0, t);
      var right = DoubleVector.fromArray(DOUBLES, b1, t);
      var row0 = DoubleVector.fromArray(DOUBLES, a0, from + t);
      left0 = row0.fma(left, left0);
      right0 = row0.fma(right, right0);
      var row1 = DoubleVector.fromArray(DOUBLES, a1, from + t);
      left1 = row1.fma(left, left1);
      right1 = row1.fma(right, right1);
      var row2 = DoubleVector.fromArray(DOUBLES, a2, from + t);
      left2 = row2.fma(left, left2);
      right2 = row2.fma(right, right2);
      var row3 = DoubleVector.fromArray(DOUBLES, a3, from + t);
      left3 = row3.fma(left, left3);
      right3 = row3.fma(right, right3);
      var row4 = DoubleVector.fromArray(DOUBLES, a4, from + t);
      left4 = row4.fma(left, left4);
      right4 = row4.fma(right, right4);
    }
    int lane = start % STRANDS;
    left0.intoArray(strands, lane);
    right0.intoArray(strands, lane + STRANDS);
    left1.intoArray(strands, lane + 2 * STRANDS);
    right1.intoArray(strands, lane + 3 * STRANDS);
    left2.intoArray(strands, lane + 4 * STRANDS);
    right2.intoArray(strands, lane + 5 * STRANDS);
    left3.intoArray(strands, lane + 6 * STRANDS);
    right3.intoArray(strands, lane + 7 * STRANDS);
    left4.intoArray(strands, lane + 8 * STRANDS);
    right4.intoArray(strands, lane + 9 * STRANDS);
  }
}
