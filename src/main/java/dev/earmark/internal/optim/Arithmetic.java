package dev.earmark.internal.optim;

/** The vector operations of the minimisers. */
final class Arithmetic {
  private Arithmetic() {}

  static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  static void addScaled(double scale, double[] from, double[] to) {
    for (int i = 0; i < to.length; i++) {
      to[i] += scale * from[i];
    }
  }

  static double[] scaled(double scale, double[] vector) {
    double[] result = new double[vector.length];
    addScaled(scale, vector, result);
    return result;
  }

  static double[] difference(double[] a, double[] b) {
    double[] result = a.clone();
    addScaled(-1, b, result);
    return result;
  }
}
