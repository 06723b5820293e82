package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Species.FLOATS;
import static dev.earmark.internal.kernel.Species.FLOAT_CLASS;
import static dev.earmark.internal.kernel.Species.FLOAT_LANES;
import static dev.earmark.internal.kernel.Species.INT_CLASS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** The vector twin of {@link FloatLogs}. */
final class VectorFloatLogs {
  private VectorFloatLogs() {}

  /** Does the whole vectors, and returns how many values those hold. */
  static int log(float[] row, int count, float scale, float offset, int leastBits) {
    int whole = count & -FLOAT_LANES;
    for (int i = 0; i < whole; i += FLOAT_LANES) {
      var value = FloatVector.fromArray(FLOATS, row, i).mul(scale).add(offset);
      var bits = INT_CLASS.cast(value.reinterpretAsInts()).max(leastBits);
      var exponent = bits.sub(FloatLogs.ROOT_HALF_BITS).and(FloatLogs.EXPONENT_BITS);
      var mantissa = FLOAT_CLASS.cast(bits.sub(exponent).reinterpretAsFloats());
      var ratio = mantissa.sub(1).div(mantissa.add(1));
      var square = ratio.mul(ratio);
      var series = square.mul(2f / 7).add(2f / 5).mul(square).add(2f / 3).mul(square).add(2);
      var steps = FLOAT_CLASS.cast(exponent.convertShape(VectorOperators.I2F, FLOATS, 0));
      steps.mul(FloatLogs.LOG_STEP).add(series.mul(ratio)).intoArray(row, i);
    }
    return whole;
  }
}
