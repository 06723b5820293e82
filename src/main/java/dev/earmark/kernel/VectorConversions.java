package dev.earmark.kernel;

import static dev.earmark.kernel.Species.DOUBLES;
import static dev.earmark.kernel.Species.DOUBLE_LANES;
import static dev.earmark.kernel.Species.FLOATS;
import static dev.earmark.kernel.Species.FLOAT_LANES;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** The vector twin of {@link Conversions}. */
final class VectorConversions {
  private VectorConversions() {}

  /**
   * Converts whole vectors and returns how many values that was. It loads twice the floats that it
   * needs: a second, narrower species would spoil the type profiles that all kernels share, and the
   * compiler would then box their vectors, which is ten times slower.
   */
  static int widen(float[] source, int from, double[] target, int at, int length) {
    int whole = Math.min(length, source.length - from - FLOAT_LANES / 2) & -DOUBLE_LANES;
    for (int i = 0; i < whole; i += DOUBLE_LANES) {
      var floats = FloatVector.fromArray(FLOATS, source, from + i);
      var doubles = (DoubleVector) floats.convertShape(VectorOperators.F2D, DOUBLES, 0);
      doubles.intoArray(target, at + i);
    }
    return Math.max(whole, 0);
  }
}
