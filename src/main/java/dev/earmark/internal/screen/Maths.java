package dev.earmark.internal.screen;

import java.util.Arrays;

/** Small sums over the few numbers of an aspect. */
final class Maths {
  private Maths() {}

  static float[] floats(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }

  static void addScaled(float scale, float[] from, float[] to) {
    for (int i = 0; i < to.length; i++) {
      to[i] += scale * from[i];
    }
  }

  static double decibels(double powerRatio) {
    return 10 * Math.log10(powerRatio + 1e-30);
  }

  /** The log of each magnitude plus a floor, under which differences should not count. */
  static double[] logs(double[] values, double floor) {
    double[] logs = new double[values.length];
    for (int i = 0; i < logs.length; i++) {
      logs[i] = Math.log(Math.abs(values[i]) + floor);
    }
    return logs;
  }

  static double mean(double[] values) {
    return mean(values, 0, values.length);
  }

  private static double mean(double[] values, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += values[i];
    }
    return sum / (to - from);
  }

  static double[] centred(double[] values) {
    double mean = mean(values, 0, values.length);
    double[] centred = new double[values.length];
    for (int i = 0; i < centred.length; i++) {
      centred[i] = values[i] - mean;
    }
    return centred;
  }

  /** The means of at most so many even runs of the values. */
  static double[] pooled(double[] values, int runs) {
    double[] means = new double[Math.min(runs, values.length)];
    for (int i = 0; i < means.length; i++) {
      means[i] =
          mean(values, i * values.length / means.length, (i + 1) * values.length / means.length);
    }
    return means;
  }

  /** The value that this share of the values lies below. */
  static double quantile(double[] values, double share) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    double rank = share * (sorted.length - 1);
    int below = (int) rank;
    return sorted[below] + (rank - below) * (sorted[(int) Math.ceil(rank)] - sorted[below]);
  }
}
