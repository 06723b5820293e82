package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Species.DOUBLES;
import static dev.earmark.internal.kernel.Species.DOUBLE_CLASS;
import static dev.earmark.internal.kernel.Species.DOUBLE_LANES;
import static dev.earmark.internal.kernel.Species.FLOATS;
import static dev.earmark.internal.kernel.Species.FLOAT_CLASS;
import static dev.earmark.internal.kernel.Species.FLOAT_LANES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;

/** The vector twin of {@link Conversions}. */
final class VectorConversions {
  private VectorConversions() {}

  /**
   * Returns how many values it converted; its last two vectors may overlap. It loads twice the
   * floats that it needs: a second, narrower species would spoil the type profiles that all kernels
   * share, and the compiler would then box their vectors, which is ten times slower.
   */
  static int widen(float[] source, int from, double[] target, int at, int length, double origin) {
    int reach = Math.min(length, source.length - from - FLOAT_LANES / 2);
    if (reach < DOUBLE_LANES) {
      return 0;
    }
    int last = reach - DOUBLE_LANES;
    for (int i = 0; i < last; i += DOUBLE_LANES) {
      var floats = FloatVector.fromArray(FLOATS, source, from + i);
      var doubles = DOUBLE_CLASS.cast(floats.convertShape(VectorOperators.F2D, DOUBLES, 0));
      doubles.sub(origin).intoArray(target, at + i);
    }
    var floats = FloatVector.fromArray(FLOATS, source, from + last);
    var doubles = DOUBLE_CLASS.cast(floats.convertShape(VectorOperators.F2D, DOUBLES, 0));
    doubles.sub(origin).intoArray(target, at + last);
    return reach;
  }

  /** Returns how many values it converted. As above, it loads twice the values that it needs. */
  static int scale(short[] source, int count, float factor, float[] target, int at) {
    int whole = Math.max(0, Math.min(count, source.length - FLOAT_LANES)) & -FLOAT_LANES;
    for (int i = 0; i < whole; i += FLOAT_LANES) {
      var shorts = ShortVector.fromArray(ShortVector.SPECIES_PREFERRED, source, i);
      FLOAT_CLASS
          .cast(shorts.convertShape(VectorOperators.S2F, FLOATS, 0))
          .mul(factor)
          .intoArray(target, at + i);
    }
    return whole;
  }
}
