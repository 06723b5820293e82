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

    double[] pairs = new double[2 * STRANDS];
    for (int start = 0; start < count; start += DEPTH) {
      int end = Math.min(count, start + DEPTH);
      for (int n = 0; n < columns; n += 4) {
        for (int m = 0; m < rows; m++) {
          for (int strand = 0; strand < STRANDS; strand += 2) {
            twoStrands(a[m], from, b, n, columns - 1, start + strand, end, pairs);
          }
          for (int i = 0; i < Math.min(4, columns - n); i++) {
            c[m][at + n + i] += (pairs[i] + pairs[i + 4]) + (pairs[i + 8] + pairs[i + 12]);
          }
        }
      }
    }
  }

  /** Sums two neighbouring strands for four rows of b, which share each load from a. */
  private static void twoStrands(
      double[] a, int from, double[][] b, int n, int last, int start, int end, double[] pairs) {
    double[] b0 = b[n];
    double[] b1 = b[Math.min(n + 1, last)];
    double[] b2 = b[Math.min(n + 2, last)];
    double[] b3 = b[Math.min(n + 3, last)];
    double even0 = 0;
    double odd0 = 0;
    double even1 = 0;
    double odd1 = 0;
    double even2 = 0;
    double odd2 = 0;
    double even3 = 0;
    double odd3 = 0;
    for (int t = start; t < end; t += STRANDS) {
      double first = a[from + t];
      double second = a[from + t + 1];
      even0 = Hardware.fma(first, b0[t], even0);
      odd0 = Hardware.fma(second, b0[t + 1], odd0);
      even1 = Hardware.fma(first, b1[t], even1);
      odd1 = Hardware.fma(second, b1[t + 1], odd1);
      even2 = Hardware.fma(first, b2[t], even2);
      odd2 = Hardware.fma(second, b2[t + 1], odd2);
      even3 = Hardware.fma(first, b3[t], even3);
      odd3 = Hardware.fma(second, b3[t + 1], odd3);
    }
    int at = 2 * (start % STRANDS);
    pairs[at] = even0 + odd0;
    pairs[at + 1] = even1 + odd1;
    pairs[at + 2] = even2 + odd2;
    pairs[at + 3] = even3 + odd3;
  }
}
