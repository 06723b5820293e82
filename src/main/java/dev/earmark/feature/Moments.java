package dev.earmark.feature;

/**
 * The mean and variance of samples, in a form that merges.
 *
 * @param silent how many of the samples lie in runs of digital silence
 */
record Moments(long count, long silent, double sum, double squares) {
  static final Moments NONE = new Moments(0, 0, 0, 0);

  /** Quiet sound crosses zero too, but not for this many samples. */
  private static final int SILENT_RUN = 32;

  /** Variation under this share of an offset's power is rounding, as in a resampled constant. */
  private static final double ROUNDING = 1e-6;

  private static final double LEAST_VARIANCE = 1e-24;

  static Moments of(float[] samples, int count) {
    double evenSum = count % 2 == 0 ? 0 : samples[count - 1];
    double evenSquares = evenSum * evenSum;
    double oddSum = 0;
    double oddSquares = 0;
    for (int i = 0; i < count / 2; i++) {
      double even = samples[2 * i];
      double odd = samples[2 * i + 1];
      evenSum += even;
      oddSum += odd;
      evenSquares += even * even;
      oddSquares += odd * odd;
    }
    return new Moments(count, silent(samples, count), evenSum + oddSum, evenSquares + oddSquares);
  }

  private static int silent(float[] samples, int count) {
    int silent = 0;
    int i = 0;
    while (i < count) {
      if (samples[i] == 0) {
        int from = i;
        while (from > 0 && samples[from - 1] == 0) {
          from--;
        }
        while (i < count && samples[i] == 0) {
          i++;
        }
        silent += i - from >= SILENT_RUN ? i - from : 0;
      }
      i += SILENT_RUN;
    }
    return silent;
  }

  Moments plus(Moments other) {
    return new Moments(
        count + other.count, silent + other.silent, sum + other.sum, squares + other.squares);
  }

  Moments withoutSilence() {
    return new Moments(Math.max(1, count - silent), 0, sum, squares);
  }

  double mean() {
    return sum / count;
  }

  /** The variance, which is above 0 even for a constant. */
  double variance() {
    double offsetPower = mean() * mean();
    return Math.max(squares / count - offsetPower, ROUNDING * offsetPower + LEAST_VARIANCE);
  }
}
