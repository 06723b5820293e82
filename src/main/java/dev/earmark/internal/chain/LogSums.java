package dev.earmark.internal.chain;

/**
 * Adds two numbers that are held as logarithms: the larger plus f(gap), where f(d) = log(1 +
 * exp(-d)). A table of Taylor series gives f to 2e-16, several times faster than its two functions.
 */
final class LogSums {
  private static final int SERIES_PER_UNIT = 16;
  private static final int TERMS = 8;

  private LogSums() {}

  static double of(double a, double b) {
    double larger = a > b ? a : b;
    double gap = Math.abs(a - b);
    return gap < -Logs.NEGLIGIBLE ? larger + Table.at(gap) : larger;
  }

  /** Made on first use. */
  private static final class Table {
    private static final double[] SERIES =
        new double[TERMS * SERIES_PER_UNIT * (int) -Logs.NEGLIGIBLE];

    static {
      for (int index = 0; index < SERIES.length / TERMS; index++) {
        expand((index + 0.5) / SERIES_PER_UNIT, index * TERMS);
      }
    }

    /** With q = 1 / (1 + exp(d)), the slope of f is -q, and that of q is q^2 - q. */
    private static void expand(double centre, int at) {
      double power = StrictMath.exp(-centre);
      double[] q = new double[TERMS];
      q[0] = power / (1 + power);
      SERIES[at] = StrictMath.log1p(power);
      for (int k = 1; k < TERMS; k++) {
        SERIES[at + k] = -q[k - 1] / k;
        double square = 0;
        for (int i = 0; i < k; i++) {
          square += q[i] * q[k - 1 - i];
        }
        q[k] = (square - q[k - 1]) / k;
      }
    }

    static double at(double gap) {
      int index = (int) (gap * SERIES_PER_UNIT);
      double x = gap - (index + 0.5) / SERIES_PER_UNIT;
      double square = x * x;
      int at = index * TERMS;
      double low = SERIES[at + 1] * x + square * (SERIES[at + 2] + SERIES[at + 3] * x);
      double high =
          SERIES[at + 4] + SERIES[at + 5] * x + square * (SERIES[at + 6] + SERIES[at + 7] * x);
      return SERIES[at] + (low + square * square * high);
    }
  }
}
