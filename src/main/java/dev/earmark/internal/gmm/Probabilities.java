package dev.earmark.internal.gmm;

import dev.earmark.math.InputException;
import java.util.Arrays;
import java.util.Random;

/** Rows of probabilities that sum to 1: mixture weights, start probabilities, transitions. */
public final class Probabilities {
  /** What is possible stays possible, so that unseen data still gets a finite score. */
  private static final double SMALLEST = 1e-30;

  /** Enough for rows typed with three digits, such as 0.333 three times. */
  private static final double ROUNDING = 5e-3;

  private Probabilities() {}

  /** Refuses, by name, a row that is not this many probabilities summing to 1. */
  public static void check(String name, double[] row, int length) {
    InputException.require(
        row.length == length, "%s has %d values, but needs %d", name, row.length, length);
    double sum = 0;
    for (double value : row) {
      if (!(value >= 0)) {
        throw InputException.of("%s holds %s, which is not a probability", name, value);
      }
      sum += value;
    }
    if (Math.abs(sum - 1) > ROUNDING) {
      throw InputException.of("%s sums to %s; make it sum to 1", name, sum);
    }
  }

  /** Equal probabilities. */
  public static double[] uniform(int length) {
    double[] row = new double[length];
    Arrays.fill(row, 1.0 / length);
    return row;
  }

  /** The natural logarithms. */
  public static double[] logs(double[] row) {
    double[] logs = new double[row.length];
    for (int i = 0; i < row.length; i++) {
      logs[i] = Math.log(row[i]);
    }
    return logs;
  }

  /** The row that best explains the counts. Zeros stay, and with no counts so does the old row. */
  public static double[] estimate(double[] counts, double[] old) {
    double total = sum(counts);
    if (total < SMALLEST) {
      return old;
    }
    double[] row = new double[old.length];
    for (int i = 0; i < row.length; i++) {
      row[i] = old[i] == 0 ? 0 : Math.max(counts[i] / total, SMALLEST);
    }
    return row;
  }

  /** The softmax of {@code log(base[i]) + point[at + i]}. */
  public static double[] tilted(double[] base, double[] point, int at) {
    double[] terms = logs(base);
    Arrays.setAll(terms, i -> terms[i] + point[at + i]);
    double best = Arrays.stream(terms).max().orElseThrow();
    Arrays.setAll(terms, i -> Math.exp(terms[i] - best));
    return estimate(terms, base);
  }

  /** Writes the gradient of the sum of {@code counts * log(row)} for a {@link #tilted} row. */
  public static void gradient(double[] counts, double[] row, double[] gradient, int at) {
    double total = sum(counts);
    for (int i = 0; i < row.length; i++) {
      gradient[at + i] = counts[i] - total * row[i];
    }
  }

  /** Draws an index with chances in proportion to the weights. */
  public static int draw(double[] weights, Random random) {
    double rest = random.nextDouble() * sum(weights);
    int drawn = 0;
    for (int i = 0; i < weights.length && rest >= 0; i++) {
      if (weights[i] > 0) {
        drawn = i;
        rest -= weights[i];
      }
    }
    return drawn;
  }

  /** The plain sum. */
  public static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }

  /** Adds {@code scale * from} to {@code to}. */
  public static void addScaled(double scale, double[] from, double[] to) {
    for (int i = 0; i < to.length; i++) {
      to[i] += scale * from[i];
    }
  }
}
