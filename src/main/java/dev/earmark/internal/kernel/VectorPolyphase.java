package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Polyphase.PERIODS;
import static dev.earmark.internal.kernel.Polyphase.WIDTH;
import static dev.earmark.internal.kernel.Species.FLOATS;
import static dev.earmark.internal.kernel.Species.FLOAT_LANES;

import jdk.incubator.vector.FloatVector;

/** The vector twin of {@link Polyphase}. */
final class VectorPolyphase {
  /** Where the second vector starts. If one covers a table, the second repeats it at no cost. */
  private static final int RIGHT = FLOAT_LANES % WIDTH;

  private VectorPolyphase() {}

  static void filter(
      float[] taps, float[] in, int from, int inStep, float[] out, int to, int outStep, int count) {
    for (int p = 0; p < count; p += PERIODS) {
      for (int n = 0; n < WIDTH; n += 2 * FLOAT_LANES) {
        tile(taps, n, in, from + p * inStep, inStep, out, to + p * outStep + n, outStep);
      }
    }
  }

  /** Four periods by two vectors. */
  private static void tile(
      float[] taps, int n, float[] in, int from0, int inStep, float[] out, int to, int outStep) {
    int from1 = from0 + inStep;
    int from2 = from1 + inStep;
    int from3 = from2 + inStep;
    var left0 = FloatVector.zero(FLOATS);
    var right0 = left0;
    var left1 = left0;
    var right1 = left0;
    var left2 = left0;
    var right2 = left0;
    var left3 = left0;
    var right3 = left0;
    for (int k = 0; k < taps.length / WIDTH; k++) {
      var left = FloatVector.fromArray(FLOATS, taps, k * WIDTH + n);
      var right = FloatVector.fromArray(FLOATS, taps, k * WIDTH + n + RIGHT);
      var sample0 = FloatVector.broadcast(FLOATS, in[from0 + k]);
      left0 = sample0.fma(left, left0);
      right0 = sample0.fma(right, right0);
      var sample1 = FloatVector.broadcast(FLOATS, in[from1 + k]);
      left1 = sample1.fma(left, left1);
      right1 = sample1.fma(right, right1);
      var sample2 = FloatVector.broadcast(FLOATS, in[from2 + k]);
      left2 = sample2.fma(left, left2);
      right2 = sample2.fma(right, right2);
      var sample3 = FloatVector.broadcast(FLOATS, in[from3 + k]);
      left3 = sample3.fma(left, left3);
      right3 = sample3.fma(right, right3);
    }
    left0.intoArray(out, to);
    right0.intoArray(out, to + RIGHT);
    left1.intoArray(out, to + outStep);
    right1.intoArray(out, to + outStep + RIGHT);
    left2.intoArray(out, to + 2 * outStep);
    right2.intoArray(out, to + 2 * outStep + RIGHT);
    left3.intoArray(out, to + 3 * outStep);
    right3.intoArray(out, to + 3 * outStep + RIGHT);
  }
}
