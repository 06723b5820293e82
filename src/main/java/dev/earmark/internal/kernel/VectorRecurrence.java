package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Recurrence.STRIP;
import static dev.earmark.internal.kernel.Species.DOUBLES;
import static dev.earmark.internal.kernel.Species.DOUBLE_LANES;

import jdk.incubator.vector.DoubleVector;

/** The vector twin of {@link Recurrence}. */
final class VectorRecurrence {
  private VectorRecurrence() {}

  static void run(
      Recurrence plan, double[] x, double[] gains, double[] moved, int first, int last) {
    int states = plan.states;
    int step = last > first ? plan.stride : -plan.stride;
    double[] matrix = plan.matrix;

    for (int at = first * plan.stride, end = last * plan.stride; at != end; at += step) {
      for (int j = 0; j < states; j += 2 * DOUBLE_LANES) {
        int to = at + step + j;
        int entry = (j & -STRIP) * (states + 1) + (j & (STRIP - 1));
        var evenLeft = DoubleVector.zero(DOUBLES);
        var evenRight = DoubleVector.zero(DOUBLES);
        var oddLeft = DoubleVector.zero(DOUBLES);
        var oddRight = DoubleVector.zero(DOUBLES);
        for (int i = at, stop = at + states; i < stop; entry += 2 * STRIP) {
          var even = DoubleVector.broadcast(DOUBLES, x[i]);
          i = Math.min(i + 1, stop - 1);
          var odd = DoubleVector.broadcast(DOUBLES, x[i]);
          i++;
          oddRight =
              odd.fma(
                  DoubleVector.fromArray(DOUBLES, matrix, entry + STRIP + DOUBLE_LANES), oddRight);
          evenLeft = even.fma(DoubleVector.fromArray(DOUBLES, matrix, entry), evenLeft);
          evenRight =
              even.fma(DoubleVector.fromArray(DOUBLES, matrix, entry + DOUBLE_LANES), evenRight);
          oddLeft = odd.fma(DoubleVector.fromArray(DOUBLES, matrix, entry + STRIP), oddLeft);
        }
        var right = evenRight.add(oddRight);
        right.intoArray(moved, to + DOUBLE_LANES);
        right
            .mul(DoubleVector.fromArray(DOUBLES, gains, to + DOUBLE_LANES))
            .intoArray(x, to + DOUBLE_LANES);
        var left = evenLeft.add(oddLeft);
        left.intoArray(moved, to);
        left.mul(DoubleVector.fromArray(DOUBLES, gains, to)).intoArray(x, to);
      }
    }
  }
}
