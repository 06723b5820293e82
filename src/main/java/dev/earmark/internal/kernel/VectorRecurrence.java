package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Recurrence.STRIP;
import static dev.earmark.internal.kernel.Species.DOUBLES;
import static dev.earmark.internal.kernel.Species.DOUBLE_LANES;

import jdk.incubator.vector.DoubleVector;

/** The vector twin of {@link Recurrence}. */
final class VectorRecurrence {
  private VectorRecurrence() {}

  static void run(Recurrence plan, Recurrence.Run run, int first, int last) {
    int states = plan.states;
    int step = last > first ? plan.stride : -plan.stride;
    double[] matrix = plan.matrix;
    double[] x = run.x();
    double[] gains = run.gains();
    double[] moved = run.moved();
    double[] partners = run.partners();
    double[] pairs = run.pairs();
    for (int at = first * plan.stride, end = last * plan.stride; at != end; at += step) {
      for (int j = 0; j < states; j += DOUBLE_LANES) {
        int to = at + step + j;
        int entry = (j & -STRIP) * (states + 1) + (j & (STRIP - 1));
        var partner = DoubleVector.fromArray(DOUBLES, partners, to);
        var even = DoubleVector.zero(DOUBLES);
        var odd = DoubleVector.zero(DOUBLES);
        for (int i = at, stop = at + states; i < stop; entry += 2 * STRIP) {
          var upper = DoubleVector.broadcast(DOUBLES, x[i]);
          i = Math.min(i + 1, stop - 1);
          var lower = DoubleVector.broadcast(DOUBLES, x[i]);
          i++;
          even = upper.fma(DoubleVector.fromArray(DOUBLES, matrix, entry), even);
          odd = lower.fma(DoubleVector.fromArray(DOUBLES, matrix, entry + STRIP), odd);
          if (pairs != null) {
            upper
                .fma(partner, DoubleVector.fromArray(DOUBLES, pairs, entry))
                .intoArray(pairs, entry);
            lower
                .fma(partner, DoubleVector.fromArray(DOUBLES, pairs, entry + STRIP))
                .intoArray(pairs, entry + STRIP);
          }
        }
        var sum = even.add(odd);
        sum.intoArray(moved, to);
        sum.mul(DoubleVector.fromArray(DOUBLES, gains, to)).intoArray(x, to);
      }
    }
  }
}
