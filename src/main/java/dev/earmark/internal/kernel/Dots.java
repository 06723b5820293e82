package dev.earmark.internal.kernel;

import java.util.Arrays;

/**
 * Dot products between the rows of two matrices, for a result too narrow to fill a vector. Each is
 * summed in {@link #STRANDS} interleaved strands, so both twins agree whatever the vectors' width.
 */
public final class Dots {
  static final int STRANDS = 8;

  /** The six rows of a tile stay in the first-level cache. */
  static final int DEPTH = 512;

  private static final VectorGate GATE = new VectorGate(20_000_000);

  private Dots() {}

  /**
   * Adds the sum over t of {@code a[m][t] * b[n][t]} to {@code c[m][n]}. The rows of {@code a} and
   * {@code b} must be padded; their padding is set to 0.
   */
  public static void add(
      double[][] a, double[][] b, double[][] c, int rows, int columns, int count) {
    int whole = (count + STRANDS - 1) & -STRANDS;
    for (int m = 0; m < rows; m++) {
      Arrays.fill(a[m], count, whole, 0);
    }
    for (int n = 0; n < columns; n++) {
      Arrays.fill(b[n], count, whole, 0);
    }
    if (GATE.admits((long) rows * columns * count)) {
      VectorDots.add(a, b, c, rows, columns, whole);
    } else {
      plain(a, b, c, rows, columns, whole);
    }
  }

  static void plain(double[][] a, double[][] b, double[][] c, int rows, int columns, int count) {
    double[] strands = new double[STRANDS];
    for (int from = 0; from < count; from += DEPTH) {
      for (int m = 0; m < rows; m++) {
        for (int n = 0; n < columns; n++) {
          c[m][n] += dot(a[m], b[n], from, Math.min(count, from + DEPTH), strands);
        }
      }
    }
  }

  private static double dot(double[] a, double[] b, int from, int to, double[] strands) {
    Arrays.fill(strands, 0);
    for (int t = from; t < to; t += STRANDS) {
      for (int i = 0; i < STRANDS; i++) {
        strands[i] = Hardware.fma(a[t + i], b[t + i], strands[i]);
      }
    }
    return total(strands, 0);
  }

  static double total(double[] strands, int at) {
    double low = (strands[at] + strands[at + 1]) + (strands[at + 2] + strands[at + 3]);
    return low + ((strands[at + 4] + strands[at + 5]) + (strands[at + 6] + strands[at + 7]));
  }
}
