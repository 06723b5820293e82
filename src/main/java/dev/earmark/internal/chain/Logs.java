package dev.earmark.internal.chain;

/** Arithmetic on the first {@code length} entries of vectors of logarithms. */
final class Logs {
  static final double ZERO = Double.NEGATIVE_INFINITY;

  /** A term this far below the largest in a sum changes no bit of it. */
  static final double NEGLIGIBLE = -45;

  private Logs() {}

  static double max(double[] logs, int length) {
    double best = ZERO;
    for (int i = 0; i < length; i++) {
      if (logs[i] > best) {
        best = logs[i];
      }
    }
    return best;
  }

  /** Subtracts the largest entry from all, and returns it. */
  static double lower(double[] logs, int length) {
    double best = max(logs, length);
    for (int i = 0; i < length && best > ZERO; i++) {
      logs[i] -= best;
    }
    return best;
  }

  /** Returns the log of the sum of {@code exp(a + b)}, and writes each term's share of it. */
  static double dot(double[] a, double[] b, double[] shares, int length) {
    for (int i = 0; i < length; i++) {
      shares[i] = a[i] + b[i];
    }
    double best = lower(shares, length);
    double sum = 0;
    for (int i = 0; i < length; i++) {
      shares[i] = shares[i] > ZERO ? Math.exp(shares[i]) : 0;
      sum += shares[i];
    }
    for (int i = 0; i < length && sum > 0; i++) {
      shares[i] /= sum;
    }
    return best + Math.log(sum);
  }
}
