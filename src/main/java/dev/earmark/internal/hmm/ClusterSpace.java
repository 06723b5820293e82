package dev.earmark.internal.hmm;

import java.util.Arrays;

/** The ways to look at a column of standardised values when clustering its frames into states. */
enum ClusterSpace {
  /** States differ by their means. */
  VALUES,
  /** The same, but with as much room for small values as for the long tails of a waveform. */
  RANKS,
  /** Ranks beside how much the signal moves, which sets pauses apart. */
  ACTIVITY;

  private static final int REACH = 16;

  /** The columns that stand for the first {@code count} values of one column. */
  double[][] of(double[] values, int count) {
    return switch (this) {
      case VALUES -> new double[][] {values};
      case RANKS -> new double[][] {ranks(values, count)};
      case ACTIVITY -> new double[][] {activity(values, count), ranks(values, count)};
    };
  }

  /** Ranks, spread to about unit variance. */
  private static double[] ranks(double[] values, int count) {
    double[] sorted = Arrays.copyOf(values, count);
    Arrays.sort(sorted);
    double[] ranks = new double[values.length];
    for (int n = 0; n < count; n++) {
      ranks[n] = Math.sqrt(12) * Arrays.binarySearch(sorted, values[n]) / count;
    }
    return ranks;
  }

  /** The log of the mean distance to nearby values, in units of about 20 dB. */
  private static double[] activity(double[] values, int count) {
    double[] activity = new double[values.length];
    for (int n = 0; n < count; n++) {
      double sum = 0;
      for (int near = Math.max(0, n - REACH); near < Math.min(count, n + REACH); near++) {
        sum += Math.abs(values[near] - values[n]);
      }
      activity[n] = Math.log10(1e-4 + sum / (2 * REACH));
    }
    return activity;
  }
}
