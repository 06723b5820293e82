package dev.earmark.internal.kernel;

import java.util.Arrays;

/** Matrix products in floats. The rows of {@code b} and {@code c} must be padded. */
public final class FloatProducts {
  private static final VectorGate GATE = new VectorGate(100_000_000, VectorGate.Job.LARGE);

  private FloatProducts() {}

  /** Sets {@code c[m][n]} to the sum over k of {@code a[m][k] * b[k][n]}. */
  public static void multiply(
      float[][] a, float[][] b, float[][] c, int rows, int inner, int columns) {
    for (int m = 0; m < rows; m++) {
      Arrays.fill(c[m], 0, Rows.paddedFloats(columns), 0);
    }
    multiplyAdd(a, b, c, rows, inner, columns);
  }

  /** Adds the sum over k of {@code a[m][k] * b[k][n]} to {@code c[m][n]}. */
  public static void multiplyAdd(
      float[][] a, float[][] b, float[][] c, int rows, int inner, int columns) {
    if (GATE.admits((long) rows * inner * Math.max(columns, 64))) {
      VectorFloatProducts.multiplyAdd(a, b, c, rows, inner, columns);
    } else {
      plain(a, b, c, rows, inner, columns);
    }
  }

  static void plain(float[][] a, float[][] b, float[][] c, int rows, int inner, int columns) {
    for (int m = 0; m < rows; m++) {
      for (int k = 0; k < inner; k++) {
        addScaled(a[m][k], b[k], c[m], columns);
      }
    }
  }

  private static void addScaled(float scale, float[] from, float[] to, int columns) {
    for (int n = 0; n < columns; n++) {
      to[n] = Hardware.fma(scale, from[n], to[n]);
    }
  }
}
