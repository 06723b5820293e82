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
    if (GATE.admits((long) rows * columns * count)) {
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
    double[] strands = new double[STRANDS];
    for (int start = 0; start < count; start += DEPTH) {
      for (int m = 0; m < rows; m++) {
        for (int n = 0; n < columns; n++) {
          c[m][at + n] += dot(a[m], from, b[n], start, Math.min(count, start + DEPTH), strands);
        }
      }
    }
  }

  private static double dot(
      double[] a, int from, double[] b, int start, int end, double[] strands) {
    Arrays.fill(strands, 0);
    for (int t = start; t < end; t += STRANDS) {
      for (int i = 0; i < STRANDS; i++) {
        strands[i] = Hardware.fma(a[from + t + i], b[t + i], strands[i]);
      }
    }
    return total(strands, 0);
  }

  static double total(double[] strands, int at) {
    double low = (strands[at] + strands[at + 1]) + (strands[at + 2] + strands[at + 3]);
    return low + ((strands[at + 4] + strands[at + 5]) + (strands[at + 6] + strands[at + 7]));
  }
}
