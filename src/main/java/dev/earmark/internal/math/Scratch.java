package dev.earmark.internal.math;

import dev.earmark.internal.kernel.Rows;

/** A matrix that one thread reuses between calls. Its contents are whatever was left in it. */
public final class Scratch {
  private double[][] matrix = new double[0][];
  private int width;

  /** A matrix of at least this size, with padded rows. */
  public double[][] get(int rows, int columns) {
    if (rows > matrix.length || columns > width) {
      // Growing both ways keeps callers of different shapes from trading places, within reason.
      boolean keep = (long) Math.max(rows, matrix.length) * Math.max(columns, width) <= 1 << 20;
      width = Rows.padded(keep ? Math.max(columns, width) : columns);
      // Rows that lie a power of two apart would push each other out of the cache.
      matrix = Rows.doubles(keep ? Math.max(rows, matrix.length) : rows, width + 1);
    }
    return matrix;
  }
}
