package dev.earmark.internal.screen;

/**
 * The log band powers of an excerpt, relative to its own level, and what they say of its spectrum
 * and how that moves. Frames of digital silence are left out.
 *
 * <p>A logarithm here is the top of a float's bits, which is within 0.2 dB of the truth and costs
 * one instruction. Every sum is then over integers.
 */
final class Spectrogram {
  private static final int SHIFT = 13;
  private static final int ONE = Float.floatToRawIntBits(1) >> SHIFT;

  /** The decibels in one step of such a logarithm. */
  static final double DECIBELS = 3.0103 / (1 << (23 - SHIFT));

  /** White noise 60 dB below the level is added, so that the last bits of samples do not count. */
  private static final float FLOOR = 1e-6f;

  /** Steps are taken between frames, then between means of 2, 4, 8, 16 and 32 frames. */
  private static final int SCALES = 6;

  private static final int FEWEST_FRAMES = 4;
  private static final double CLICK_DB = 12;

  private final int bands;
  private final int count;

  /** Indexed by band and frame. */
  private final int[][] logs;

  /** The mean of the logs over the bands. */
  private final int[] level;

  /** Each frame's amplitude, as a weight. */
  private final int[] loudness;

  private final Traits traits;
  private double meanPeak;

  /**
   * Describes some frames.
   *
   * @param powers indexed by band and frame
   * @param whiteNoise each band's power for white noise of variance 1
   */
  static Traits describe(float[][] powers, int frames, float[] whiteNoise) {
    float[] totals = new float[frames];
    for (int b = 0; b < powers.length; b++) {
      addScaled(1 / (whiteNoise[b] * powers.length), powers[b], totals);
    }
    int[] sounding = new int[Math.max(frames, FEWEST_FRAMES)];
    int count = 0;
    double sum = 0;
    for (int t = 0; t < frames; t++) {
      sounding[count] = t;
      count += totals[t] > 0 ? 1 : 0;
      sum += totals[t];
    }
    Traits traits = Traits.blank(frames, count + 1e-3);
    traits.put(Aspect.SILENCE, 1 - (double) count / frames);
    double mean = Math.max(1e-30, sum / Math.max(1, count));
    for (; count < FEWEST_FRAMES; count++) {
      sounding[count] = sounding[0];
    }
    var spectrogram = new Spectrogram(powers.length, count, traits);
    for (int t = 0; t < count; t++) {
      spectrogram.loudness[t] = 1 + (int) (256 * Math.sqrt(totals[sounding[t]] / mean));
    }
    spectrogram.takeLogs(powers, sounding, whiteNoise, mean);
    spectrogram.describeDetail();
    spectrogram.describeClicks();
    Rhythm.describe(spectrogram.level, traits);
    spectrogram.describeMovement();
    return traits;
  }

  private Spectrogram(int bands, int count, Traits traits) {
    this.bands = bands;
    this.count = count;
    this.traits = traits;
    logs = new int[bands][count];
    level = new int[count];
    loudness = new int[count];
  }

  private static void addScaled(float scale, float[] from, float[] to) {
    for (int t = 0; t < to.length; t++) {
      to[t] += scale * from[t];
    }
  }

  private static int log(float value) {
    return (Float.floatToRawIntBits(value) >> SHIFT) - ONE;
  }

  /** One band over time, in decibels: the mean, deviation and peak of its log, and its power. */
  private record Band(double mean, double deviation, double peak, double power) {}

  private void takeLogs(float[][] powers, int[] sounding, float[] whiteNoise, double meanPower) {
    double[] means = new double[bands];
    double[] meanPowers = new double[bands];
    double[] spreads = new double[bands];
    double[] crests = new double[bands];
    double[] peaks = new double[bands];
    for (int b = 0; b < bands; b++) {
      Band band = takeLogs(powers[b], sounding, (float) (1 / (whiteNoise[b] * meanPower)), logs[b]);
      means[b] = band.mean;
      meanPowers[b] = band.power;
      spreads[b] = Math.log(band.deviation + 0.5);
      crests[b] = Math.log(Math.max(0, band.power - band.mean) + 0.3);
      peaks[b] = Math.log(Math.max(0, band.peak - band.power) + 1);
    }
    for (int t = 0; t < count; t++) {
      level[t] /= bands;
    }
    traits.put(Aspect.SPECTRUM, Maths.centred(means));
    traits.put(Aspect.POWER_SPECTRUM, Maths.centred(meanPowers));
    traits.put(Aspect.SPREAD, spreads);
    traits.put(Aspect.CREST, crests);
    traits.put(Aspect.PEAK, peaks);
    meanPeak = Maths.mean(peaks);
  }

  private Band takeLogs(float[] powers, int[] sounding, float gain, int[] row) {
    float power = 0;
    long sum = 0;
    long squares = 0;
    int peak = Integer.MIN_VALUE;
    for (int t = 0; t < row.length; t++) {
      float value = powers[sounding[t]] * gain + FLOOR;
      int log = log(value);
      row[t] = log;
      level[t] += log;
      power += value;
      sum += log;
      squares += (long) log * log;
      peak = Math.max(peak, log);
    }
    double mean = (double) sum / count;
    double deviation = Math.sqrt(Math.max(0, (double) squares / count - mean * mean));
    return new Band(
        DECIBELS * mean, DECIBELS * deviation, DECIBELS * peak, DECIBELS * log(power / count));
  }

  /** How much the loud frames vary from band to band and from frame to frame, and what repeats. */
  private void describeDetail() {
    double[] roughness = new double[bands - 2];
    double[] flux = new double[bands - 2];
    int[] prints = new int[count - 2];
    long weight = 0;
    for (int t = 0; t < prints.length; t++) {
      loudness[t] = Math.min(loudness[t], loudness[t + 1]);
      weight += loudness[t];
    }
    for (int b = 0; b < bands - 2; b++) {
      long[] sums = detail(logs[b], logs[b + 1], logs[b + 2], prints);
      roughness[b] = DECIBELS * sums[0] / weight;
      flux[b] = DECIBELS * sums[1] / weight;
    }
    traits.put(Aspect.ROUGHNESS, Maths.logs(Maths.pooled(roughness, 5), 0.3));
    double[] logFlux = Maths.logs(Maths.pooled(flux, 6), 0.1);
    traits.put(Aspect.LOUD_FLUX, logFlux);
    traits.put(Aspect.PACE, Maths.mean(logFlux) - meanPeak);
    traits.put(Aspect.REPETITION, Rhythm.repetition(prints, Math.min(Integer.SIZE, bands - 2)));
  }

  /** Also adds a bit to each frame's fingerprint: whether this band rises less than the last. */
  private long[] detail(int[] below, int[] row, int[] above, int[] prints) {
    long roughness = 0;
    long flux = 0;
    for (int t = 0; t < prints.length; t++) {
      int slope = row[t] - below[t];
      roughness += (long) loudness[t] * Math.abs(above[t] - row[t] - slope);
      flux += (long) loudness[t] * Math.abs(row[t + 1] - row[t]);
      prints[t] = prints[t] << 1 | (row[t + 2] - below[t + 2] - slope) >>> 31;
    }
    return new long[] {roughness, flux};
  }

  /** A click is gone three frames away, where the windows no longer overlap. */
  private void describeClicks() {
    int[] high = new int[count];
    int first = 2 * bands / 3;
    for (int b = first; b < bands; b++) {
      add(logs[b], high);
    }
    int rise = (int) (CLICK_DB / DECIBELS * (bands - first));
    double sum = 0;
    for (int t = 3; t < count - 3; t++) {
      if (high[t] > Math.max(high[t - 3], high[t + 3]) + rise) {
        sum += Math.sqrt(Float.intBitsToFloat((high[t] / (bands - first) + ONE) << SHIFT));
      }
    }
    traits.put(Aspect.CLICKS, Math.log(sum / count + 0.002));
  }

  private static void add(int[] from, int[] to) {
    for (int t = 0; t < to.length; t++) {
      to[t] += from[t];
    }
  }

  /** The size of the steps at each scale, their direction, and how far the bands step together. */
  private void describeMovement() {
    int pools = Math.min(4, bands);
    double[] modulation = new double[SCALES * pools];
    double[] coherence = new double[SCALES];
    double[] direction = new double[2 * SCALES];
    int length = count;
    for (int scale = 0; scale < SCALES; scale++) {
      // A short excerpt repeats its last scale.
      boolean halve = length >= 6;
      double[] sizes = new double[bands];
      Steps all = new Steps();
      for (int b = 0; b < bands; b++) {
        long before = all.sizes;
        all.add(logs[b], length);
        sizes[b] = DECIBELS * (all.sizes - before) / (length - 1);
      }
      Steps common = new Steps();
      common.add(level, length);
      System.arraycopy(
          Maths.logs(Maths.pooled(sizes, pools), 0.05), 0, modulation, scale * pools, pools);
      coherence[scale] =
          Math.log((common.sizes + 7.0 * length) / ((double) all.sizes / bands + 17.0 * length));
      direction[scale] = all.signedSquares / (all.squares + 1.0);
      direction[SCALES + scale] = common.signedSquares / (common.squares + 1.0);
      if (halve) {
        length /= 2;
        for (int[] row : logs) {
          halve(row, length);
        }
        halve(level, length);
      }
    }
    traits.put(Aspect.MODULATION, modulation);
    traits.put(Aspect.COHERENCE, coherence);
    traits.put(Aspect.DIRECTION, direction);
    traits.put(Aspect.SWELL, -(direction[0] + direction[SCALES]) / 2);
  }

  private static void halve(int[] row, int length) {
    for (int t = 0; t < length; t++) {
      row[t] = (row[2 * t] + row[2 * t + 1]) >> 1;
    }
  }

  /** Sums over the differences between neighbouring values. */
  private static final class Steps {
    long sizes;
    long squares;
    long signedSquares;

    void add(int[] row, int length) {
      for (int t = 1; t < length; t++) {
        int step = row[t] - row[t - 1];
        long size = Math.abs(step);
        sizes += size;
        squares += size * size;
        signedSquares += size * step;
      }
    }
  }
}
