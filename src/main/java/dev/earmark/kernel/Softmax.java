package dev.earmark.kernel;

/**
 * Turns each column of log scores into shares that sum to 1. The exponential and the logarithm are
 * polynomials, good to about 2e-16, so that both twins give the same bits.
 */
public final class Softmax {
  /** A score this far below its column's best gets a share of 0. Products stay normal numbers. */
  public static final double FLUSH = -340;

  static final double LOG2_E = 1.4426950408889634;
  static final double LN2_HIGH = 6.93147180369123816490e-01;
  static final double LN2_LOW = 1.90821492927058770002e-10;

  /** Adding this rounds to an integer and leaves it, with the exponent's bias, in the low bits. */
  static final double ROUNDER = 0x1.8p52 + 1023;

  /** Adding this to a double's bits carries into the exponent when its mantissa exceeds sqrt 2. */
  static final long CENTRE = 0x3ff0000000000000L - 0x3fe6a09e667f3bcdL;

  private static final VectorGate GATE = new VectorGate(6_000_000);

  private Softmax() {}

  /**
   * For {@code rows} rows from {@code firstRow}, and n up to {@code count}, sets {@code logSums[at
   * + n]} to the log of the sum of {@code exp(scores[row][from + n])}, and {@code shares[row][at +
   * n]} to each term's share of it. A column of minus infinity gives that, and shares of 0.
   */
  public static void columns(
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
            ? VectorSoftmax.columns(scores, firstRow, rows, from, count, shares, logSums, at)
            : 0;
    for (int n = done; n < count; n++) {
      logSums[at + n] = plain(scores, firstRow, firstRow + rows, from + n, shares, at + n);
    }
  }

  static double plain(double[][] scores, int first, int end, int from, double[][] shares, int to) {
    double best = scores[first][from];
    for (int row = first + 1; row < end; row++) {
      best = Math.max(best, scores[row][from]);
    }
    double sum = 0;
    for (int row = first; row < end; row++) {
      double below = scores[row][from] - best;
      double term = below > FLUSH ? exp(below) : 0;
      shares[row][to] = term;
      sum += term;
    }
    sum = Math.max(sum, 1);
    double scale = 1 / sum;
    for (int row = first; row < end; row++) {
      shares[row][to] *= scale;
    }
    return best + log(sum);
  }

  /** 2^k times the Taylor series at r, where x = k ln 2 + r. Its two halves run side by side. */
  private static double exp(double x) {
    double rounded = Hardware.fma(x, LOG2_E, ROUNDER);
    double k = rounded - ROUNDER;
    double r = Hardware.fma(k, -LN2_LOW, Hardware.fma(k, -LN2_HIGH, x));
    double square = r * r;
    double even = Hardware.fma(square, 1.0 / 479001600, 1.0 / 3628800);
    double odd = Hardware.fma(square, 1.0 / 39916800, 1.0 / 362880);
    even = Hardware.fma(even, square, 1.0 / 40320);
    odd = Hardware.fma(odd, square, 1.0 / 5040);
    even = Hardware.fma(even, square, 1.0 / 720);
    odd = Hardware.fma(odd, square, 1.0 / 120);
    even = Hardware.fma(even, square, 1.0 / 24);
    odd = Hardware.fma(odd, square, 1.0 / 6);
    even = Hardware.fma(even, square, 0.5);
    odd = Hardware.fma(odd, square, 1);
    double series = Hardware.fma(odd, r, Hardware.fma(even, square, 1));
    return series * Double.longBitsToDouble(Double.doubleToRawLongBits(rounded) << 52);
  }

  /** k ln 2 + 2 atanh((m - 1) / (m + 1)), where x = 2^k m and x is at least 1. */
  private static double log(double x) {
    long bits = Double.doubleToRawLongBits(x);
    long k = ((bits + CENTRE) >>> 52) - 1023;
    double m = Double.longBitsToDouble(bits - (k << 52));
    double s = (m - 1) / (m + 1);
    double square = s * s;
    double series = Hardware.fma(square, 2.0 / 19, 2.0 / 17);
    series = Hardware.fma(series, square, 2.0 / 15);
    series = Hardware.fma(series, square, 2.0 / 13);
    series = Hardware.fma(series, square, 2.0 / 11);
    series = Hardware.fma(series, square, 2.0 / 9);
    series = Hardware.fma(series, square, 2.0 / 7);
    series = Hardware.fma(series, square, 2.0 / 5);
    series = Hardware.fma(series, square, 2.0 / 3);
    series = Hardware.fma(series, square, 2);
    return Hardware.fma((double) k, LN2_HIGH + LN2_LOW, series * s);
  }
}
