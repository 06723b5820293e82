package dev.earmark.report;

import java.util.Arrays;

/**
 * The middle and the width of some values, in a way that outliers among them do not move.
 *
 * @param deviation the median absolute deviation, scaled to match a normal distribution's
 */
record Spread(double median, double deviation) {
  /** Iglewicz and Hoaglin's bound on the modified z-score. */
  static final double OUTLYING = 3.5;

  private static final int FEWEST_VALUES = 5;

  /** Of the finite values. Among a handful, none counts as an outlier. */
  static Spread of(double[] values, double leastDeviation) {
    double[] finite = Arrays.stream(values).filter(Double::isFinite).toArray();
    double median = median(finite);
    double[] distances = Arrays.stream(finite).map(value -> Math.abs(value - median)).toArray();
    double deviation = 1.4826 * median(distances);
    if (deviation == 0) { // More than half are equal.
      deviation = 1.2533 * Arrays.stream(distances).average().orElse(0);
    }
    return new Spread(
        median, finite.length < FEWEST_VALUES ? 0 : Math.max(deviation, leastDeviation));
  }

  /** How many deviations a value lies above the median. */
  double score(double value) {
    return deviation == 0 && Double.isFinite(value) ? 0 : (value - median) / deviation;
  }

  private static double median(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    int count = sorted.length;
    return count == 0 ? 0 : (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
  }
}
