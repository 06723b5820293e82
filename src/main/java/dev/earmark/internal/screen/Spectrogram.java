package dev.earmark.internal.screen;

import java.util.Arrays;

/**
 * The log band powers of an excerpt, relative to its own level, and what they say of its spectrum
 * and dynamics. Frames of digital silence are left out.
 *
 * <p>A logarithm here is the top of a float's bits, which is within 0.2 dB of the truth and costs
 * one instruction. Every sum is then over integers. Each loop over frames has a small method to
 * itself, here and in the classes that use this one, or the JVM would spend seconds compiling them.
 */
final class Spectrogram {
  private static final int SHIFT = 13;
  private static final int ONE = Float.floatToRawIntBits(1) >> SHIFT;

  /** The decibels in one step of such a logarithm. */
  static final double DECIBELS = 3.0103 / (1 << (23 - SHIFT));

  /** White noise 60 dB below the level is added, so that the last bits of samples do not count. */
  private static final float FLOOR = 1e-6f;

  private static final int FEWEST_FRAMES = 4;
  private static final double CLICK_DB = 12;

  final int count;

  /** Indexed by band and frame. */
  final int[][] logs;

  /** The mean of the logs over the bands. */
  final int[] level;

  /** Each frame's amplitude, or the next one's if that is less, as a weight. */
  final int[] loudness;

  /** One band over time, in decibels: the mean, deviation and peak of its log, and its power. */
  private record Band(double mean, double deviation, double peak, double power) {}

  private Spectrogram(int bands, int count) {
    this.count = count;
    logs = new int[bands][count];
    level = new int[count];
    loudness = new int[count];
  }

  /**
   * Describes some frames.
   *
   * @param powers indexed by band and frame
   * @param whiteNoise each band's power for white noise of variance 1
   */
  static Traits describe(float[][] powers, int frames, float[] whiteNoise) {
    float[] totals = new float[frames];
    for (int b = 0; b < powers.length; b++) {
      Maths.addScaled(1 / (whiteNoise[b] * powers.length), powers[b], totals);
    }
    int[] sounding = new int[Math.max(frames, FEWEST_FRAMES)];
    int count = findSounding(totals, sounding);
    Traits traits = Traits.blank(frames, count + 1e-3);
    traits.put(Aspect.SILENCE, 1 - (double) count / frames);
    Arrays.fill(sounding, count, sounding.length, sounding[0]);
    var spectrogram = new Spectrogram(powers.length, Math.max(count, FEWEST_FRAMES));
    double meanPower = spectrogram.weigh(totals, sounding);
    Band[] bands = new Band[powers.length];
    for (int b = 0; b < bands.length; b++) {
      float gain = (float) (1 / (whiteNoise[b] * meanPower));
      bands[b] = spectrogram.takeLogs(powers[b], sounding, gain, spectrogram.logs[b]);
    }
    double meanPeak = describe(bands, traits);
    divide(spectrogram.level, bands.length);
    traits.put(Aspect.CLICKS, spectrogram.clicks());
    Rhythm.describe(spectrogram.level, traits);
    Movement.describe(spectrogram, meanPeak, traits);
    return traits;
  }

  private static int findSounding(float[] totals, int[] sounding) {
    int count = 0;
    for (int t = 0; t < totals.length; t++) {
      sounding[count] = t;
      count += totals[t] > 0 ? 1 : 0;
    }
    return count;
  }

  /** Sets the loudness, and returns the mean power. */
  private double weigh(float[] totals, int[] sounding) {
    double sum = 0;
    for (int t = 0; t < count; t++) {
      sum += totals[sounding[t]];
    }
    double mean = Math.max(1e-30, sum / count);
    float scale = (float) (256 * 256 / mean);
    int later = 1;
    for (int t = count - 1; t >= 0; t--) {
      int own = 1 + (int) (float) Math.sqrt(scale * totals[sounding[t]]);
      loudness[t] = Math.min(own, later);
      later = own;
    }
    return mean;
  }

  private Band takeLogs(float[] powers, int[] sounding, float gain, int[] row) {
    int[] level = this.level;
    float power = 0;
    int sum = 0;
    long squares = 0;
    int peak = Integer.MIN_VALUE;
    for (int t = 0; t < row.length; t++) {
      float value = powers[sounding[t]] * gain + FLOOR;
      int log = (Float.floatToRawIntBits(value) >> SHIFT) - ONE;
      row[t] = log;
      level[t] += log;
      power += value;
      sum += log;
      squares += (long) log * log;
      peak = Math.max(peak, log);
    }
    double mean = (double) sum / count;
    double deviation = Math.sqrt(Math.max(0, (double) squares / count - mean * mean));
    int logPower = (Float.floatToRawIntBits(power / count) >> SHIFT) - ONE;
    return new Band(DECIBELS * mean, DECIBELS * deviation, DECIBELS * peak, DECIBELS * logPower);
  }

  private static void divide(int[] values, int divisor) {
    float scale = 1f / divisor;
    for (int t = 0; t < values.length; t++) {
      values[t] = (int) (values[t] * scale);
    }
  }

  /** Returns the mean of {@link Aspect#PEAK}. */
  private static double describe(Band[] bands, Traits traits) {
    double[] means = new double[bands.length];
    double[] powers = new double[bands.length];
    double[] spreads = new double[bands.length];
    double[] crests = new double[bands.length];
    double[] peaks = new double[bands.length];
    for (int b = 0; b < bands.length; b++) {
      means[b] = bands[b].mean;
      powers[b] = bands[b].power;
      spreads[b] = bands[b].deviation;
      crests[b] = bands[b].power - bands[b].mean;
      peaks[b] = bands[b].peak - bands[b].power;
    }
    double[] logPeaks = Maths.logs(peaks, 1);
    traits.put(Aspect.SPECTRUM, Maths.centred(means));
    traits.put(Aspect.POWER_SPECTRUM, Maths.centred(powers));
    traits.put(Aspect.SPREAD, Maths.logs(spreads, 0.5));
    traits.put(Aspect.CREST, Maths.logs(crests, 0.3));
    traits.put(Aspect.PEAK, logPeaks);
    return Maths.mean(logPeaks);
  }

  /** The log of the mean amplitude of brief spikes, in three bands of the top third. */
  private double clicks() {
    int last = logs.length - 1;
    int[] high = sum(logs[2 * last / 3], logs[5 * last / 6], logs[last]);
    return Math.log(spikes(high) / count + 0.002);
  }

  private static int[] sum(int[] first, int[] second, int[] third) {
    int[] sum = new int[first.length];
    for (int t = 0; t < sum.length; t++) {
      sum[t] = (first[t] + second[t] + third[t]) / 3;
    }
    return sum;
  }

  /** A click is gone three frames away, where the windows no longer overlap. */
  private static double spikes(int[] row) {
    int rise = (int) (CLICK_DB / DECIBELS);
    double sum = 0;
    for (int t = 3; t < row.length - 3; t++) {
      if (row[t] > Math.max(row[t - 3], row[t + 3]) + rise) {
        sum += Math.sqrt(Float.intBitsToFloat((row[t] + ONE) << SHIFT));
      }
    }
    return sum;
  }
}
