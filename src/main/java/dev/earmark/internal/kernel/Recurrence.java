package dev.earmark.internal.kernel;

/** One step of a dense forward or backward recursion, with states across the lanes. */
public final class Recurrence {
  private static final VectorGate GATE = new VectorGate(40_000_000);

  private Recurrence() {}

  /** Says whether a run of this many steps should pass {@code vectors} as true to {@link #step}. */
  public static boolean usesVectors(int states, int steps) {
    return GATE.admits((long) steps * states * (states + 4));
  }

  /** Sets {@code moved = x matrix}, and {@code weighted = moved * gains} term by term. */
  public static void step(
      boolean vectors,
      double[] x,
      double[][] matrix,
      double[] gains,
      double[] moved,
      double[] weighted) {
    if (vectors) {
      VectorRecurrence.step(x, matrix, gains, moved, weighted);
      return;
    }
    for (int j = 0; j < matrix.length; j++) {
      double sum = 0;
      for (int i = 0; i < matrix.length; i++) {
        sum = Hardware.fma(x[i], matrix[i][j], sum);
      }
      moved[j] = sum;
      weighted[j] = sum * gains[j];
    }
  }
}
