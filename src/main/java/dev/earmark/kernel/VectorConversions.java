package dev.earmark.kernel;

import static dev.earmark.kernel.Species.DOUBLES;
import static dev.earmark.kernel.Species.DOUBLE_LANES;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector twin of {@link Conversions}. */
final class VectorConversions {
  private static final VectorSpecies<Float> HALF =
      VectorSpecies.of(float.class, VectorShape.forBitSize(DOUBLES.vectorBitSize() / 2));

  private VectorConversions() {}

  /** Converts whole vectors and returns how many values that was. */
  static int widen(float[] source, int from, double[] target, int at, int length) {
    int whole = length & -DOUBLE_LANES;
    for (int i = 0; i < whole; i += DOUBLE_LANES) {
      var floats = FloatVector.fromArray(HALF, source, from + i);
      var doubles = (DoubleVector) floats.convertShape(VectorOperators.F2D, DOUBLES, 0);
      doubles.intoArray(target, at + i);
    }
    return whole;
  }
}
