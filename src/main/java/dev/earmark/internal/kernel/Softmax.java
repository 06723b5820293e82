package dev.earmark.internal.kernel;

import java.util.Arrays;

/**
 * Turns each column of log scores into shares that sum to 1. The exponential and the logarithm are
 * polynomials, good to about 1e-15 , so that both twins give the same bits.
 */
public final class Softmax {
  /** A score this far below its column's best gets a share of 0. Products stay normal numbers. */
  public static final double FLUSH = -340;

  private static final VectorGate GATE = new VectorGate(30_000_000, VectorGate.Job.LARGE_FIT);

  static final int CHUNK = 256;

  private static final ThreadLocal<double[]> SUMS =
      ThreadLocal.withInitial(() -> new double[CHUNK]);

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
    int room = Math.min(shares[firstRow].length, logSums.length) - at;
    room = Math.min(room, scores[firstRow].length - from);
    // The vector twin may run on into the padding.
    int whole = GATE.admits((long) rows * count) ? VectorSoftmax.whole(count, room) : 0;
    for (int n = 0, length; n < Math.max(whole, count); n += length) {
      length = Math.min(CHUNK, (n < whole ? whole : count) - n);
      chunk(
          n < whole,
          stage,
          scores,
          firstRow,
          firstRow + rows,
          from + n,
          length,
          shares,
          logSums,
          at + n);
    }
  }

  /** Each step is a short loop along a row, in either twin. */
  static void chunk(
      boolean vectors,
      Stage stage,
      double[][] scores,
      int first,
      int end,
      int from,
      int length,
      double[][] shares,
      double[] best,
      int at) {
    double[] sums = SUMS.get();
    System.arraycopy(scores[first], from, best, at, length);
    for (int row = first + 1; row < end; row++) {
      if (vectors) {
        VectorSoftmax.compete(scores[row], from, best, shares[row], at, length);
      } else {
        compete(scores[row], from, best, shares[row], at, length);
      }
    }
    boolean spare = stage == Stage.LOG_SUMS;
    Arrays.fill(sums, 0, length, spare ? 1 : 0);
    for (int row = spare ? first + 1 : first; row < end; row++) {
      double[] source = spare ? shares[row] : scores[row];
      if (vectors) {
        VectorSoftmax.exponentiate(source, spare ? at : from, best, shares[row], at, sums, length);
      } else {
        exponentiate(source, spare ? at : from, best, shares[row], at, sums, length);
      }
    }
    if (stage != Stage.TERMS && vectors) {
      VectorSoftmax.addLogAndInvert(sums, best, at, length);
    } else if (stage != Stage.TERMS) {
      addLogAndInvert(sums, best, at, length);
    }
    for (int row = first; stage == Stage.SHARES && row < end; row++) {
      if (vectors) {
        VectorSoftmax.scale(sums, shares[row], at, length);
      } else {
        scale(sums, shares[row], at, length);
      }
    }
  }

  /** Keeps the higher of a score and its column's best so far, and sets the lower aside. */
  private static void compete(
      double[] scores, int from, double[] best, double[] lower, int at, int length) {
    for (int n = 0; n < length; n++) {
      double top = best[at + n];
      double score = scores[from + n];
      best[at + n] = Math.max(top, score);
      lower[at + n] = Math.min(top, score);
    }
  }

  private static void exponentiate(
      double[] scores, int from, double[] best, double[] terms, int at, double[] sums, int length) {
    for (int n = 0; n < length; n++) {
      double below = scores[from + n] - best[at + n];
      double term = below > FLUSH ? exp(below) : 0;
      terms[at + n] = term;
      sums[n] += term;
    }
  }

  private static void addLogAndInvert(double[] sums, double[] best, int at, int length) {
    for (int n = 0; n < length; n++) {
      double sum = Math.max(sums[n], 1);
      sums[n] = 1 / sum;
      best[at + n] += log(sum);
    }
  }

  private static void scale(double[] scales, double[] terms, int at, int length) {
    for (int n = 0; n < length; n++) {
      terms[at + n] *= scales[n];
    }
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
    long biased = (bits + Series.CENTRE) >>> 52;
    double m = Double.longBitsToDouble(bits - ((biased - 1023) << 52));
    double s = (m - 1) / (m + 1);
    double square = s * s;
    double series = Hardware.fma(Series.LOG13, square, Series.LOG11);
    series = Hardware.fma(series, square, Series.LOG9);
    series = Hardware.fma(series, square, Series.LOG7);
    series = Hardware.fma(series, square, Series.LOG5);
    series = Hardware.fma(series, square, Series.LOG3);
    series = Hardware.fma(series, square, Series.LOG1);
    double k = Double.longBitsToDouble(biased + 0x4330000000000000L) - (0x1p52 + 1023);
    return Hardware.fma(k, Series.LN2, series * s);
  }
}
