package dev.earmark.internal.screen;

import be.tarsos.dsp.util.fft.FloatFFT;

/** How the level of an excerpt is spread, whether it pulses, and whether its sound repeats. */
final class Rhythm {
  private static final double[] LEVEL_RANKS = {0, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98, 1};
  private static final double[] STEP_RANKS = {0.005, 0.05, 0.25, 0.75, 0.95, 0.995};
  private static final int BINS = 256;

  /** Nearer frames are alike in any sound, because their windows and its sounds overlap. */
  private static final int LEAST_LAG = 6;

  private static final int FIRST_LAG = 3;
  private static final int MOST_LAG = 64;
  private static final int LANES = Long.SIZE / Short.SIZE;

  /** The level is transformed at half the frame rate, in this many points. */
  private static final int POINTS = 512;

  private static final FloatFFT TRANSFORM = new FloatFFT(POINTS);

  /** Slower swings than this bin's, 1.5 Hz, are too few in an excerpt to tell a pulse. */
  private static final int FIRST_BIN = 15;

  /** A pulse is compared with this many bins to each side, 2 Hz. */
  private static final int REACH = 20;

  private Rhythm() {}

  /** Describes the level of each frame, in the steps of a {@link Spectrogram}. */
  static void describe(int[] level, Traits traits) {
    double[] levels = quantiles(level, LEVEL_RANKS);
    double[] gaps = new double[levels.length - 1];
    for (int i = 0; i < gaps.length; i++) {
      gaps[i] = levels[i + 1] - levels[i];
    }
    int[] steps = steps(level);
    traits.put(Aspect.LEVELS, Maths.logs(gaps, 0.3));
    traits.put(Aspect.STEPS, Maths.logs(quantiles(steps, STEP_RANKS), 0.05));
    double pulse = pulse(steps);
    traits.put(Aspect.PULSE, pulse);
    traits.put(Aspect.PUMPING, pulse);
  }

  private static int[] steps(int[] level) {
    int[] steps = new int[level.length - 1];
    for (int t = 0; t < steps.length; t++) {
      steps[t] = level[t + 1] - level[t];
    }
    return steps;
  }

  private static int[] range(int[] values) {
    int least = Integer.MAX_VALUE;
    int most = Integer.MIN_VALUE;
    for (int value : values) {
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    return new int[] {least, most};
  }

  private static int[] histogram(int[] values, int least, int shift) {
    int[] counts = new int[BINS];
    for (int value : values) {
      counts[(value - least) >> shift]++;
    }
    return counts;
  }

  /** In decibels, from a histogram, which is several times quicker than sorting. */
  private static double[] quantiles(int[] values, double[] ranks) {
    int[] range = range(values);
    int shift = Integer.SIZE - Integer.numberOfLeadingZeros((range[1] - range[0]) / BINS);
    return quantiles(
        histogram(values, range[0], shift), values.length, range[0], 1 << shift, ranks);
  }

  private static double[] quantiles(int[] counts, int total, int least, int width, double[] ranks) {
    double[] quantiles = new double[ranks.length];
    int bin = 0;
    int below = 0;
    for (int i = 0; i < ranks.length; i++) {
      double rank = ranks[i] * (total - 1) + 0.5;
      while (below + counts[bin] < rank) {
        below += counts[bin++];
      }
      quantiles[i] = Spectrogram.DECIBELS * (least + width * (bin + (rank - below) / counts[bin]));
    }
    return quantiles;
  }

  /** The log of how far the sharpest line in the spectrum of the steps stands above its sides. */
  private static double pulse(int[] steps) {
    float[] values = pairs(steps);
    TRANSFORM.realForward(values);
    return Math.log(sharpest(summedMagnitudes(values)));
  }

  private static float[] pairs(int[] steps) {
    float[] values = new float[POINTS];
    for (int t = Math.min(POINTS, steps.length / 2) - 1; t >= 0; t--) {
      values[t] = steps[2 * t] + steps[2 * t + 1];
    }
    return values;
  }

  private static double[] summedMagnitudes(float[] spectrum) {
    double[] sums = new double[POINTS / 2 + 1];
    for (int k = 1; k < POINTS / 2; k++) {
      float power = spectrum[2 * k] * spectrum[2 * k] + spectrum[2 * k + 1] * spectrum[2 * k + 1];
      sums[k + 1] = sums[k] + (float) Math.sqrt(power) + 1;
    }
    return sums;
  }

  private static double sharpest(double[] sums) {
    double sharpest = 1;
    for (int k = FIRST_BIN; k < POINTS / 2; k++) {
      int from = Math.max(1, k - REACH);
      int to = Math.min(POINTS / 2, k + REACH + 1);
      double height = (sums[k + 1] - sums[k]) * (to - from) / (sums[to] - sums[from]);
      sharpest = height > sharpest ? height : sharpest;
    }
    return sharpest;
  }

  /**
   * How far the frames' fingerprints agree with later ones at the best lag, beyond what chance
   * gives. An echo, a stuck buffer or a loop raises it.
   */
  static double repetition(int[] prints, int bits) {
    long[] packed = pack(prints);
    double best = 0;
    // A held note agrees at every lag, but a repeat only after the agreement has fallen.
    double lowest = 1;
    for (int lag = FIRST_LAG; lag < MOST_LAG && prints.length > 2 * MOST_LAG; lag++) {
      double compared = (double) LANES * Math.min(bits, Short.SIZE) * (packed.length - MOST_LAG);
      double agreement = 1 - 2 * differences(packed, lag) / compared;
      lowest = Math.min(lowest, agreement);
      best =
          lag < LEAST_LAG
              ? 0
              : Math.max(best, agreement - Math.max(0, lowest) - 2.5 / Math.sqrt(compared));
    }
    return Math.log(best + 0.04);
  }

  /**
   * Each long holds a frame from each quarter of the excerpt, and the quarters overlap by a lag.
   */
  private static long[] pack(int[] prints) {
    int quarter = (prints.length - MOST_LAG) / LANES;
    long[] packed = new long[Math.max(0, quarter + MOST_LAG)];
    for (int lane = 0; lane < LANES && quarter > 0; lane++) {
      for (int t = 0; t < packed.length; t++) {
        packed[t] = packed[t] << Short.SIZE | (prints[lane * quarter + t] & 0xffff);
      }
    }
    return packed;
  }

  private static int differences(long[] prints, int lag) {
    int count = 0;
    for (int t = MOST_LAG; t < prints.length; t++) {
      count += Long.bitCount(prints[t] ^ prints[t - lag]);
    }
    return count;
  }
}
