package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Species.FLOATS;
import static dev.earmark.internal.kernel.Species.FLOAT_LANES;

import jdk.incubator.vector.FloatVector;

/** The vector twin of {@link ShiftedSums}. */
final class VectorShiftedSums {
  private VectorShiftedSums() {}

  /** Fills whole groups of four vectors, and returns how many sums that was. */
  static int compute(float[] signal, int from, int[] shifts, float[] weights, float[] sums) {
    int n = 0;
    for (; n + 4 * FLOAT_LANES <= sums.length; n += 4 * FLOAT_LANES) {
      tile(signal, from + n, shifts, weights, sums, n);
    }
    return n;
  }

  private static void tile(
      float[] signal, int from, int[] shifts, float[] weights, float[] sums, int n) {
    var first = FloatVector.zero(FLOATS);
    var second = FloatVector.zero(FLOATS);
    var third = FloatVector.zero(FLOATS);
    var fourth = FloatVector.zero(FLOATS);
    for (int k = 0; k < shifts.length; k++) {
      var weight = FloatVector.broadcast(FLOATS, weights[k]);
      int at = from + shifts[k];
      first = weight.fma(FloatVector.fromArray(FLOATS, signal, at), first);
      second = weight.fma(FloatVector.fromArray(FLOATS, signal, at + FLOAT_LANES), second);
      third = weight.fma(FloatVector.fromArray(FLOATS, signal, at + 2 * FLOAT_LANES), third);
      fourth = weight.fma(FloatVector.fromArray(FLOATS, signal, at + 3 * FLOAT_LANES), fourth);
    }
    first.intoArray(sums, n);
    second.intoArray(sums, n + FLOAT_LANES);
    third.intoArray(sums, n + 2 * FLOAT_LANES);
    fourth.intoArray(sums, n + 3 * FLOAT_LANES);
  }
}
