package dev.earmark.kernel;

import static dev.earmark.kernel.Hardware.fma;

/**
 * Filters that repeat along a signal, as in rate conversion. One call makes {@link #WIDTH}
 * neighbouring outputs in each period. Their filters are padded with zeros to the same span of the
 * input, so the outputs lie across the lanes and no sample has to be moved.
 */
public final class Polyphase {
  /** The outputs that one table of taps makes. */
  public static final int WIDTH = 16;

  /** The number of periods in a call is a multiple of this. */
  public static final int PERIODS = 4;

  private static final VectorGate GATE = new VectorGate(150_000_000);

  private Polyphase() {}

  /**
   * Sets {@code out[to + p * outStep + n]} to the sum over k of {@code in[from + p * inStep + k] *
   * taps[k * WIDTH + n]}, for each period p.
   */
  public static void filter(
      float[] taps, float[] in, int from, int inStep, float[] out, int to, int outStep, int count) {
    if (GATE.admits((long) taps.length * count)) {
      VectorPolyphase.filter(taps, in, from, inStep, out, to, outStep, count);
    } else {
      plain(taps, in, from, inStep, out, to, outStep, count);
    }
  }

  static void plain(
      float[] taps, float[] in, int from, int inStep, float[] out, int to, int outStep, int count) {
    for (int p = 0; p < count; p++) {
      for (int n = 0; n < WIDTH; n += 8) {
        eight(taps, n, in, from + p * inStep, out, to + p * outStep + n);
      }
    }
  }

  /** Eight sums at once hide the latency of each. */
  private static void eight(float[] taps, int n, float[] in, int from, float[] out, int to) {
    float sum0 = 0;
    float sum1 = 0;
    float sum2 = 0;
    float sum3 = 0;
    float sum4 = 0;
    float sum5 = 0;
    float sum6 = 0;
    float sum7 = 0;
    for (int k = 0; k < taps.length / WIDTH; k++) {
      float sample = in[from + k];
      int at = k * WIDTH + n;
      sum0 = fma(sample, taps[at], sum0);
      sum1 = fma(sample, taps[at + 1], sum1);
      sum2 = fma(sample, taps[at + 2], sum2);
      sum3 = fma(sample, taps[at + 3], sum3);
      sum4 = fma(sample, taps[at + 4], sum4);
      sum5 = fma(sample, taps[at + 5], sum5);
      sum6 = fma(sample, taps[at + 6], sum6);
      sum7 = fma(sample, taps[at + 7], sum7);
    }
    out[to] = sum0;
    out[to + 1] = sum1;
    out[to + 2] = sum2;
    out[to + 3] = sum3;
    out[to + 4] = sum4;
    out[to + 5] = sum5;
    out[to + 6] = sum6;
    out[to + 7] = sum7;
  }
}
