package dev.earmark.internal.screen;

/** How the bands of a {@link Spectrogram} move. Neighbours move alike, so every other will do. */
final class Movement {
  /** Steps are taken between frames, then between means of 2, 4, 8, 16 and 32 frames. */
  private static final int SCALES = 6;

  /** Added to the mean size of a step, so that a constant has ratios too. */
  private static final double LEAST_STEP_DB = 0.05;

  // Sums over the differences between neighbouring values.
  private long squares;
  private long signedSquares;

  private Movement() {}

  /** Describes a spectrogram, and uses it up. */
  static void describe(Spectrogram spectrogram, double meanPeak, Traits traits) {
    describeLoudFrames(spectrogram, meanPeak, traits);
    describeSteps(spectrogram, traits);
  }

  /** How much the loud frames vary from band to band and from frame to frame, and what repeats. */
  private static void describeLoudFrames(Spectrogram spectrogram, double meanPeak, Traits traits) {
    int[][] logs = spectrogram.logs;
    double[] roughness = new double[(logs.length - 1) / 2];
    double[] flux = new double[roughness.length];
    int[] prints = new int[spectrogram.count - 2];
    for (int i = 0; i < flux.length; i++) {
      long[] sums =
          detail(logs[2 * i], logs[2 * i + 1], logs[2 * i + 2], spectrogram.loudness, prints);
      roughness[i] = Spectrogram.DECIBELS * sums[1] / sums[0];
      flux[i] = Spectrogram.DECIBELS * sums[2] / sums[0];
    }
    double[] logFlux = Maths.logs(Maths.pooled(flux, 6), 0.1);
    traits.put(Aspect.ROUGHNESS, Maths.logs(Maths.pooled(roughness, 5), 0.3));
    traits.put(Aspect.LOUD_FLUX, logFlux);
    traits.put(Aspect.PACE, Maths.mean(logFlux) - meanPeak);
    traits.put(Aspect.REPETITION, Rhythm.repetition(prints, flux.length));
  }

  /**
   * The sums of the weights, the roughness and the flux of one band. It also adds a bit to each
   * frame's fingerprint: whether this band rises less than the one below.
   */
  private static long[] detail(int[] below, int[] row, int[] above, int[] weights, int[] prints) {
    long weight = 0;
    long roughness = 0;
    long flux = 0;
    for (int t = 0; t < prints.length; t++) {
      int slope = row[t] - below[t];
      long own = weights[t];
      weight += own;
      roughness += own * Math.abs(above[t] - row[t] - slope);
      flux += own * Math.abs(row[t + 1] - row[t]);
      prints[t] = prints[t] << 1 | (row[t + 2] - below[t + 2] - slope) >>> 31;
    }
    return new long[] {weight, roughness, flux};
  }

  /** The size of the steps at each scale, their direction, and how far the bands step together. */
  private static void describeSteps(Spectrogram spectrogram, Traits traits) {
    double[] sizes = new double[(spectrogram.logs.length + 1) / 2];
    int pools = Math.min(4, sizes.length);
    double[] modulation = new double[SCALES * pools];
    double[] coherence = new double[SCALES];
    double[] direction = new double[2 * SCALES];
    int length = spectrogram.count;
    for (int scale = 0; scale < SCALES; scale++) {
      // A short excerpt has too few frames to halve again, and repeats its last scale.
      boolean halve = length >= 6;
      Movement bands = new Movement();
      for (int i = 0; i < sizes.length; i++) {
        sizes[i] = bands.step(spectrogram.logs[2 * i], length, halve);
      }
      Movement level = new Movement();
      double common = level.step(spectrogram.level, length, halve);
      double[] logSizes = Maths.logs(Maths.pooled(sizes, pools), LEAST_STEP_DB);
      System.arraycopy(logSizes, 0, modulation, scale * pools, pools);
      coherence[scale] = (common + LEAST_STEP_DB) / (Maths.mean(sizes) + LEAST_STEP_DB);
      direction[scale] = bands.direction();
      direction[SCALES + scale] = level.direction();
      length /= halve ? 2 : 1;
    }
    traits.put(Aspect.MODULATION, modulation);
    traits.put(Aspect.COHERENCE, Maths.logs(coherence, 0));
    traits.put(Aspect.DIRECTION, direction);
    traits.put(Aspect.SWELL, -(direction[0] + direction[SCALES]) / 2);
  }

  /** The mean size of a row's steps, in decibels. If asked, each pair then becomes its mean. */
  private double step(int[] row, int length, boolean halve) {
    int sizes = 0;
    long plain = 0;
    long signed = 0;
    for (int t = 1; t < length; t++) {
      int step = row[t] - row[t - 1];
      int size = Math.abs(step);
      sizes += size;
      plain += (long) step * step;
      signed += (long) size * step;
    }
    squares += plain;
    signedSquares += signed;
    for (int t = 0; halve && t < length / 2; t++) {
      row[t] = (row[2 * t] + row[2 * t + 1]) >> 1;
    }
    return Spectrogram.DECIBELS * sizes / (length - 1);
  }

  /** From 1, where all the steep steps are rises, to -1. */
  private double direction() {
    return signedSquares / (squares + 1.0);
  }
}
