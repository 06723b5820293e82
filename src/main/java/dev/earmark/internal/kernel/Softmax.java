package dev.earmark.internal.kernel;

/**
 * Turns each column of log scores into shares that sum to 1. The exponential and the logarithm are
 * polynomials, good to about 1e-15 , so that both twins give the same bits.
 */
public final class Softmax {
  /** A score this far below its column's best gets a share of 0. Products stay normal numbers. */
  public static final double FLUSH = -340;

  private static final VectorGate GATE = new VectorGate(30_000_000, VectorGate.Job.LARGE_FIT);

  /** How far to go. */
  public enum Stage {
    /** Leaves each column's best score for its log sum, and the terms relative to that. */
    TERMS,
    /** Gives the log sums alone. The best score's term is 1, which saves an exponential. */
    LOG_SUMS,
    /** Gives the log sums and the shares. */
    SHARES
  }

  private Softmax() {}

  /**
   * For {@code rows} rows from {@code firstRow}, and n up to {@code count}, sets {@code logSums[at
   * + n]} to the log of the sum of {@code exp(scores[row][from + n])}, and {@code shares[row][at +
   * n]} to each term's share of it. A column of minus infinity gives that, and shares of 0.
   */
  public static void columns(
      Stage stage,
      double[][] scores,
      int firstRow,
      int rows,
      int from,
      int count,
      double[][] shares,
      double[] logSums,
      int at) {
    int done =
        GATE.admits((long) rows * count)
            ? VectorSoftmax.columns(stage, scores, firstRow, rows, from, count, shares, logSums, at)
            : 0;
    for (int n = done; n < count; n++) {
      logSums[at + n] = plain(stage, scores, firstRow, firstRow + rows, from + n, shares, at + n);
    }
  }

  static double plain(
      Stage stage, double[][] scores, int first, int end, int from, double[][] shares, int to) {
    double best = scores[first][from];
    boolean spare = stage == Stage.LOG_SUMS;
    for (int row = first + 1; row < end; row++) {
      double score = scores[row][from];
      shares[row][to] = best < score ? best : score;
      best = best < score ? score : best;
    }
    double sum = spare ? 1 : 0;
    for (int row = spare ? first + 1 : first; row < end; row++) {
      double below = (spare ? shares[row][to] : scores[row][from]) - best;
      double term = below > FLUSH ? exp(below) : 0;
      shares[row][to] = term;
      sum += term;
    }
    if (stage == Stage.TERMS) {
      return best;
    }
    sum = Math.max(sum, 1);
    double scale = 1 / sum;
    for (int row = first; stage == Stage.SHARES && row < end; row++) {
      shares[row][to] *= scale;
    }
    return best + log(sum);
  }

  /** 2^k times the series at r, where x = k ln 2 + r. Its two halves run side by side. */
  private static double exp(double x) {
    double rounded = Hardware.fma(x, Series.LOG2_E, Series.ROUNDER);
    double k = rounded - Series.ROUNDER;
    double r = Hardware.fma(k, -Series.LN2_REST, Hardware.fma(k, -Series.LN2, x));
    double square = r * r;
    double even = Hardware.fma(Series.EXP10, square, Series.EXP8);
    double odd = Hardware.fma(Series.EXP9, square, Series.EXP7);
    even = Hardware.fma(even, square, Series.EXP6);
    odd = Hardware.fma(odd, square, Series.EXP5);
    even = Hardware.fma(even, square, Series.EXP4);
    odd = Hardware.fma(odd, square, Series.EXP3);
    even = Hardware.fma(even, square, Series.EXP2);
    odd = Hardware.fma(odd, square, Series.EXP1);
    double series = Hardware.fma(odd, r, Hardware.fma(even, square, 1));
    return series * Double.longBitsToDouble(Double.doubleToRawLongBits(rounded) << 52);
  }

  /** k ln 2 + 2 atanh((m - 1) / (m + 1)), where x = 2^k m and x is at least 1. */
  private static double log(double x) {
    long bits = Double.doubleToRawLongBits(x);
    long k = ((bits + Series.CENTRE) >>> 52) - 1023;
    double m = Double.longBitsToDouble(bits - (k << 52));
    double s = (m - 1) / (m + 1);
    double square = s * s;
    double series = Hardware.fma(Series.LOG13, square, Series.LOG11);
    series = Hardware.fma(series, square, Series.LOG9);
    series = Hardware.fma(series, square, Series.LOG7);
    series = Hardware.fma(series, square, Series.LOG5);
    series = Hardware.fma(series, square, Series.LOG3);
    series = Hardware.fma(series, square, Series.LOG1);
    return Hardware.fma((double) k, Series.LN2, series * s);
  }
}
