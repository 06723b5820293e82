package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.BestProducts.BLOCK;
import static dev.earmark.internal.kernel.BestProducts.GROUP;
import static dev.earmark.internal.kernel.Species.FLOATS;
import static dev.earmark.internal.kernel.Species.FLOAT_LANES;

import jdk.incubator.vector.FloatVector;

/** The vector twin of {@link BestProducts}. */
final class VectorBestProducts {
  private VectorBestProducts() {}

  static void best(float[] weights, float[] terms, float[] best) {
    int count = terms.length / BLOCK;
    float[] sums = new float[GROUP * BLOCK];
    for (int first = 0; first < weights.length / count; first += GROUP) {
      for (int t = 0; t < BLOCK; t += 2 * FLOAT_LANES) {
        tile(weights, first * count, terms, count, t, sums);
      }
      for (int at = 0; at < sums.length; at += FLOAT_LANES) {
        keep(sums, at, first + at / BLOCK, best);
      }
    }
  }

  /** Four sums by two vectors of frames. */
  private static void tile(
      float[] weights, int from, float[] terms, int count, int t, float[] sums) {
    var left0 = FloatVector.zero(FLOATS);
    var left1 = left0;
    var left2 = left0;
    var left3 = left0;
    var right0 = left0;
    var right1 = left0;
    var right2 = left0;
    var right3 = left0;
    for (int term = 0; term < count; term++) {
      var left = FloatVector.fromArray(FLOATS, terms, term * BLOCK + t);
      var right = FloatVector.fromArray(FLOATS, terms, term * BLOCK + t + FLOAT_LANES);
      var weight0 = FloatVector.broadcast(FLOATS, weights[from + term * GROUP]);
      left0 = weight0.fma(left, left0);
      right0 = weight0.fma(right, right0);
      var weight1 = FloatVector.broadcast(FLOATS, weights[from + term * GROUP + 1]);
      left1 = weight1.fma(left, left1);
      right1 = weight1.fma(right, right1);
      var weight2 = FloatVector.broadcast(FLOATS, weights[from + term * GROUP + 2]);
      left2 = weight2.fma(left, left2);
      right2 = weight2.fma(right, right2);
      var weight3 = FloatVector.broadcast(FLOATS, weights[from + term * GROUP + 3]);
      left3 = weight3.fma(left, left3);
      right3 = weight3.fma(right, right3);
    }
    left0.intoArray(sums, t);
    right0.intoArray(sums, t + FLOAT_LANES);
    left1.intoArray(sums, BLOCK + t);
    right1.intoArray(sums, BLOCK + t + FLOAT_LANES);
    left2.intoArray(sums, 2 * BLOCK + t);
    right2.intoArray(sums, 2 * BLOCK + t + FLOAT_LANES);
    left3.intoArray(sums, 3 * BLOCK + t);
    right3.intoArray(sums, 3 * BLOCK + t + FLOAT_LANES);
  }

  private static void keep(float[] sums, int at, int sum, float[] best) {
    int t = at % BLOCK;
    var own = FloatVector.fromArray(FLOATS, sums, at);
    var old = FloatVector.fromArray(FLOATS, best, t);
    var wins = old.lt(own);
    old.blend(own, wins).intoArray(best, t);
    FloatVector.fromArray(FLOATS, best, BLOCK + t)
        .blend(FloatVector.broadcast(FLOATS, (float) sum), wins)
        .intoArray(best, BLOCK + t);
  }
}
