package dev.earmark.internal.screen;

/** The power of a block's samples over time, in steps of about 16 ms, from some of the samples. */
final class Envelope {
  /** A prime, so that no round frequency is always met in the same phase. */
  private static final int STRIDE = 13;

  /** The sharpness of one step in this many is measured, from all its samples. */
  private static final int CREST_STRIDE = 9;

  private final int step;

  /** The summed variances of the steps before each. */
  private final double[] sums;

  private final double[] crests;
  private int sounding;
  private double loudest;

  Envelope(float[] samples, int count, int rateHz) {
    step = Math.min(count, ToneFinder.size(rateHz) / 16);
    sums = new double[count / step + 1];
    follow(samples);
    crests = measureCrests(samples);
  }

  private void follow(float[] samples) {
    int probes = (step + STRIDE - 1) / STRIDE;
    for (int s = 0; s < length(); s++) {
      int from = s * step;
      float origin = samples[from];
      float sum = 0;
      float squares = 0;
      for (int i = from; i < from + step; i += STRIDE) {
        float value = samples[i] - origin;
        sum += value;
        squares += value * value;
      }
      double power = Math.abs(squares - sum * sum / probes) / probes;
      sums[s + 1] = sums[s] + power;
      sounding += power > 0 ? 1 : 0;
      loudest = power > loudest ? power : loudest;
    }
  }

  /** The mean and the deviation of the steps' sharpness. */
  private double[] measureCrests(float[] samples) {
    double sum = 0;
    double squares = 0;
    int measured = 0;
    for (int s = 0; s < length(); s += CREST_STRIDE) {
      if (sums[s + 1] > sums[s]) {
        double crest = Math.log(kurtosis(samples, s * step, step));
        sum += crest;
        squares += crest * crest;
        measured++;
      }
    }
    double mean = sum / Math.max(1, measured);
    return new double[] {
      mean, Math.sqrt(Math.max(0, squares / Math.max(1, measured) - mean * mean))
    };
  }

  double[] crests() {
    return crests;
  }

  /** That of the differences between samples, which clicks and knocks raise. */
  private static double kurtosis(float[] samples, int from, int count) {
    double squares = 1e-30;
    double fourths = 1e-60;
    for (int i = from + 1; i < from + count; i++) {
      double difference = samples[i] - samples[i - 1];
      double square = difference * difference;
      squares += square;
      fourths += square * square;
    }
    return count * fourths / (squares * squares);
  }

  /** The samples in a step. */
  int step() {
    return step;
  }

  /** The number of steps. */
  int length() {
    return sums.length - 1;
  }

  double loudest() {
    return loudest;
  }

  /** The mean power of what is not digital silence. */
  double mean() {
    return sums[length()] / Math.max(1, sounding);
  }

  double mean(int from, int to) {
    return (sums[to] - sums[from]) / (to - from);
  }

  /** Where the quietest run of so many steps starts, within a range. */
  int quietest(int from, int to, int steps) {
    int best = from;
    for (int s = from; s + steps <= to; s++) {
      best = sums[s + steps] - sums[s] < sums[best + steps] - sums[best] ? s : best;
    }
    return best;
  }
}
