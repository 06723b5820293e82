package dev.earmark.internal.screen;

/** The power of a block's samples over time, in steps of about 16 ms, from one sample in seven. */
final class Envelope {
  private static final int STRIDE = 7;

  /** The sharpness of one step in this many is measured, from all its samples. */
  private static final int CREST_STRIDE = 6;

  private final int step;

  /** The summed variances of the steps before each. */
  private final double[] sums;

  private int sounding;
  private double loudest;
  private final double[] crests = new double[2];

  Envelope(float[] samples, int count, int rateHz) {
    step = Math.min(count, ToneFinder.size(rateHz) / 16);
    sums = new double[count / step + 1];

    int measured = 0;
    for (int s = 0; s < length(); s++) {
      double power = variance(samples, s * step);
      sums[s + 1] = sums[s] + power;
      sounding += power > 0 ? 1 : 0;
      loudest = Math.max(loudest, power);
      if (power > 0 && s % CREST_STRIDE == 0) {
        double crest = crest(samples, s * step);
        crests[0] += crest;
        crests[1] += crest * crest;
        measured++;
      }
    }
    crests[0] /= Math.max(1, measured);
    crests[1] = Math.sqrt(Math.max(0, crests[1] / Math.max(1, measured) - crests[0] * crests[0]));
  }

  private double variance(float[] samples, int from) {
    float origin = samples[from];
    float sum = 0;
    float squares = 0;
    for (int i = from; i < from + step; i += STRIDE) {
      float value = samples[i] - origin;
      sum += value;
      squares += value * value;
    }
    int count = (step + STRIDE - 1) / STRIDE;
    double mean = (double) sum / count;
    return Math.max(0, (double) squares / count - mean * mean);
  }

  /** The log of the kurtosis of the differences between samples, which clicks and knocks raise. */
  private double crest(float[] samples, int from) {
    double squares = 1e-30;
    double fourths = 1e-60;
    for (int i = from + 1; i < from + step; i++) {
      double difference = samples[i] - samples[i - 1];
      squares += difference * difference;
      fourths += difference * difference * (difference * difference);
    }
    return Math.log(step * fourths / (squares * squares));
  }

  double[] crests() {
    return crests;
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
