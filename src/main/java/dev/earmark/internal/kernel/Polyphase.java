package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Hardware.fma;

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

  /** The samples that a table spans are a multiple of this. */
  public static final int TAPS = 4;

  private static final VectorGate GATE = new VectorGate(500_000_000, VectorGate.Job.LARGE);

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

  /** Periods lie along the rows here, in loops that the compiler vectorises by itself. */
  static void plain(
      float[] taps, float[] in, int from, int inStep, float[] out, int to, int outStep, int count) {
    float[][] sums = new float[WIDTH][count];
    float[][] rows = new float[TAPS][count];
    for (int k = 0; k < taps.length / WIDTH; k += TAPS) {
      gather(in, from + k, inStep, rows);
      for (int n = 0; n < WIDTH; n++) {
        addFour(taps, k * WIDTH + n, rows, sums[n]);
      }
    }
    for (int n = 0; n < WIDTH; n++) {
      scatter(sums[n], out, to + n, outStep);
    }
  }

  private static void gather(float[] in, int from, int step, float[][] rows) {
    for (int p = 0; p < rows[0].length; p++) {
      int at = from + p * step;
      rows[0][p] = in[at];
      rows[1][p] = in[at + 1];
      rows[2][p] = in[at + 2];
      rows[3][p] = in[at + 3];
    }
  }

  private static void addFour(float[] taps, int at, float[][] rows, float[] sums) {
    float tap0 = taps[at];
    float tap1 = taps[at + WIDTH];
    float tap2 = taps[at + 2 * WIDTH];
    float tap3 = taps[at + 3 * WIDTH];
    float[] row0 = rows[0];
    float[] row1 = rows[1];
    float[] row2 = rows[2];
    float[] row3 = rows[3];
    for (int p = 0; p < sums.length; p++) {
      float half = fma(row1[p], tap1, fma(row0[p], tap0, sums[p]));
      sums[p] = fma(row3[p], tap3, fma(row2[p], tap2, half));
    }
  }

  private static void scatter(float[] sums, float[] out, int to, int step) {
    for (int p = 0; p < sums.length; p++) {
      out[to + p * step] = sums[p];
    }
  }
}
