package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Dots.STRANDS;
import static dev.earmark.internal.kernel.Species.DOUBLES;
import static dev.earmark.internal.kernel.Species.DOUBLE_LANES;

import jdk.incubator.vector.DoubleVector;

/** The vector twin of {@link Dots}. */
final class VectorDots {
  private static final int STEP = 5 * DOUBLE_LANES;

  /** Five rows of {@code a}, a vector of each in turn, for each vector's worth of the strands. */
  private static final ThreadLocal<double[][]> PANELS =
      ThreadLocal.withInitial(
          () -> new double[STRANDS / DOUBLE_LANES][Dots.DEPTH / STRANDS * STEP]);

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
    double[][] panels = PANELS.get();
    double[] strands = new double[10 * STRANDS];
    for (int start = 0; start < count; start += Dots.DEPTH) {
      int steps = Math.min(Dots.DEPTH, count - start) / STRANDS;
      for (int m = 0; m < rows; m += 5) {
        for (int i = 0; i < 5 * panels.length; i++) {
          pack(
              a[Math.min(m + i % 5, rows - 1)],
              from + start + i / 5 * DOUBLE_LANES,
              steps,
              panels[i / 5],
              i % 5 * DOUBLE_LANES);
        }
        for (int n = 0; n < columns; n += 2) {
          for (int part = 0; part < panels.length; part++) {
            tile(
                panels[part],
                steps,
                b[n],
                b[Math.min(n + 1, columns - 1)],
                start + part * DOUBLE_LANES,
                strands);
          }
          addTotals(strands, c, m, Math.min(5, rows - m), at + n, n + 1 < columns);
        }
      }
    }
  }

  private static void pack(double[] row, int from, int steps, double[] panel, int at) {
    for (int step = 0; step < steps; step++) {
      DoubleVector.fromArray(DOUBLES, row, from + step * STRANDS)
          .intoArray(panel, at + step * STEP);
    }
  }

  private static void addTotals(
      double[] strands, double[][] c, int m, int rows, int n, boolean both) {
    for (int i = 0; i < rows; i++) {
      c[m + i][n] += total(strands, 2 * i * STRANDS);
      if (both) {
        c[m + i][n + 1] += total(strands, (2 * i + 1) * STRANDS);
      }
    }
  }

  private static double total(double[] strands, int at) {
    double low = (strands[at] + strands[at + 1]) + (strands[at + 2] + strands[at + 3]);
    return low + ((strands[at + 4] + strands[at + 5]) + (strands[at + 6] + strands[at + 7]));
  }

  private static void tile(
      double[] panel, int steps, double[] b0, double[] b1, int from, double[] strands) {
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
    for (int step = 0; step < steps; step++) {
      var left = DoubleVector.fromArray(DOUBLES, b0, from + step * STRANDS);
      var right = DoubleVector.fromArray(DOUBLES, b1, from + step * STRANDS);
      var row0 = DoubleVector.fromArray(DOUBLES, panel, step * STEP);
      left0 = row0.fma(left, left0);
      right0 = row0.fma(right, right0);
      var row1 = DoubleVector.fromArray(DOUBLES, panel, step * STEP + DOUBLE_LANES);
      left1 = row1.fma(left, left1);
      right1 = row1.fma(right, right1);
      var row2 = DoubleVector.fromArray(DOUBLES, panel, step * STEP + 2 * DOUBLE_LANES);
      left2 = row2.fma(left, left2);
      right2 = row2.fma(right, right2);
      var row3 = DoubleVector.fromArray(DOUBLES, panel, step * STEP + 3 * DOUBLE_LANES);
      left3 = row3.fma(left, left3);
      right3 = row3.fma(right, right3);
      var row4 = DoubleVector.fromArray(DOUBLES, panel, step * STEP + 4 * DOUBLE_LANES);
      left4 = row4.fma(left, left4);
      right4 = row4.fma(right, right4);
    }
    int lane = from % STRANDS;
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
