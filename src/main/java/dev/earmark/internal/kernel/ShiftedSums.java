package dev.earmark.internal.kernel;

/** Weighted sums of shifted copies of a signal: sparse filters and correlations. */
public final class ShiftedSums {
  private static final VectorGate GATE = new VectorGate(30_000_000, VectorGate.Job.LARGE);

  private ShiftedSums() {}

  /**
   * Sets {@code sums[n]} to the sum over k of {@code weights[k] * signal[from + shifts[k] + n]},
   * for every n.
   */
  public static void compute(
      float[] signal, int from, int[] shifts, float[] weights, float[] sums) {
    boolean vectors = GATE.admits((long) sums.length * shifts.length);
    int done = vectors ? VectorShiftedSums.compute(signal, from, shifts, weights, sums) : 0;
    plain(signal, from, shifts, weights, sums, done);
  }

  static void plain(
      float[] signal, int from, int[] shifts, float[] weights, float[] sums, int first) {
    for (int n = first; n < sums.length; n++) {
      sums[n] = 0;
    }
    for (int k = 0; k < shifts.length && first < sums.length; k++) {
      int at = from + shifts[k];
      for (int n = first; n < sums.length; n++) {
        sums[n] = Hardware.fma(weights[k], signal[at + n], sums[n]);
      }
    }
  }
}
