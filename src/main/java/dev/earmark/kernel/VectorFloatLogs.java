package dev.earmark.kernel;

import static dev.earmark.kernel.Species.FLOATS;
import static dev.earmark.kernel.Species.FLOAT_LANES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** The vector twin of {@link FloatLogs}. */
final class VectorFloatLogs {
  private VectorFloatLogs() {}

  static void log(float[] row, int count, float scale, float offset, float least) {
    int leastBits = Float.floatToRawIntBits(least);
    for (int i = 0; i < count; i += FLOAT_LANES) {
      var value = FloatVector.fromArray(FLOATS, row, i).fma(scale, offset);
      var bits = value.reinterpretAsInts().max(leastBits);
      var exponent = bits.sub(FloatLogs.ROOT_HALF_BITS).and(FloatLogs.EXPONENT_BITS);
      var mantissa = bits.sub(exponent).reinterpretAsFloats();
      var ratio = mantissa.sub(1).div(mantissa.add(1));
      var square = ratio.mul(ratio);
      var series = square.mul(2f / 7).add(2f / 5).mul(square).add(2f / 3).mul(square).add(2);
      var steps = (FloatVector) exponent.convertShape(VectorOperators.I2F, FLOATS, 0);
      steps.mul(FloatLogs.LOG_STEP).add(series.mul(ratio)).intoArray(row, i);
    }
  }
}
