package dev.earmark.internal.kernel;

/** Makes matrices whose rows have the slack that vector twins use in place of masked tails. */
public final class Rows {
  private Rows() {}

  /** The length of a row of doubles with this many columns: whole pairs of 512-bit vectors. */
  public static int padded(int columns) {
    return (columns + 15) & -16;
  }

  /** The length of a row of floats with this many columns. */
  public static int paddedFloats(int columns) {
    return (columns + 31) & -32;
  }

  /** A matrix of zeros with padded rows. */
  public static double[][] doubles(int rows, int columns) {
    // Both dimensions in one expression would take a slow call into the JVM.
    double[][] matrix = new double[rows][];
    for (int row = 0; row < rows; row++) {
      matrix[row] = new double[padded(columns)];
    }
    return matrix;
  }

  /** A matrix of zeros with padded rows. */
  public static float[][] floats(int rows, int columns) {
    float[][] matrix = new float[rows][];
    for (int row = 0; row < rows; row++) {
      matrix[row] = new float[paddedFloats(columns)];
    }
    return matrix;
  }
}
