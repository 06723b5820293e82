package dev.earmark.internal.kernel;

import java.util.Arrays;

/**
 * Dot products between the rows of two matrices. Each is summed in {@link #STRANDS} interleaved
 * strands, so both twins agree whatever the vectors' width.
 */
public final class Dots {
  /** Rows are taken so many values at a time, which keeps a tile's seven in the first cache. */
  public static final int DEPTH = 512;

  static final int STRANDS = 8;

  private static final VectorGate GATE = new VectorGate(60_000_000, VectorGate.Job.LARGE);

  private Dots() {}

  /**
   * Adds the sum over t of {@code a[m][from + t] * b[n][t]} to {@code c[m][at + n]}. The rows of
   * {@code a} and {@code b} must be padded; what follows the values, up to a whole number of
   * strands, is set to 0.
   */
  public static void add(
      double[][] a,
      int from,
      double[][] b,
      double[][] c,
      int at,
      int rows,
      int columns,
      int count) {
    int whole = (count + STRANDS - 1) & -STRANDS;
    for (int m = 0; m < rows; m++) {
      Arrays.fill(a[m], from + count, from + whole, 0);
    }
    for (int n = 0; n < columns; n++) {
      Arrays.fill(b[n], count, whole, 0);
    }
    // One or two rows would leave most of a tile idle.
    if (rows > 2 && GATE.admits((long) rows * columns * count)) {
      VectorDots.add(a, from, b, c, at, rows, columns, whole);
    } else {
      plain(a, from, b, c, at, rows, columns, whole);
    }
  }

  static void plain(
      double[][] a,
      int from,
      double[][] b,
      double[][] c,
      int at,
      int rows,
      int columns,
      int count) {

    for (int start = 0; start < count; start += DEPTH) {
      for (int m = 0; m < rows; m++) {
        for (int n = 0; n < columns; n++) {
          c[m][at + n] += dot(a[m], from, b[n], start, Math.min(count, start + DEPTH));
        }
      }
    }
  }

  private static double dot(double[] a, int from, double[] b, int start, int end) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    double sum4 = 0;
    double sum5 = 0;
    double sum6 = 0;
    double sum7 = 0;
    for (int t = start; t < end; t += STRANDS) {
      sum0 = Hardware.fma(a[from + t], b[t], sum0);
      sum1 = Hardware.fma(a[from + t + 1], b[t + 1], sum1);
      sum2 = Hardware.fma(a[from + t + 2], b[t + 2], sum2);
      sum3 = Hardware.fma(a[from + t + 3], b[t + 3], sum3);
      sum4 = Hardware.fma(a[from + t + 4], b[t + 4], sum4);
      sum5 = Hardware.fma(a[from + t + 5], b[t + 5], sum5);
      sum6 = Hardware.fma(a[from + t + 6], b[t + 6], sum6);
      sum7 = Hardware.fma(a[from + t + 7], b[t + 7], sum7);
    }
    return ((sum0 + sum1) + (sum2 + sum3)) + ((sum4 + sum5) + (sum6 + sum7));
  }
}
