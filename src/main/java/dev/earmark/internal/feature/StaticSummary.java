package dev.earmark.internal.feature;

import java.util.Arrays;

/**
 * The means and the peak level of the features before deltas, in a form that merges.
 *
 * @param frames the frames that are not digital silence, over which the sums run
 * @param peak the largest mean of the rows that follow the loudness
 */
record StaticSummary(long frames, double[] sums, double peak) {
  /** A frame is silent where the power of {@code anyBand} is exactly 0. */
  static StaticSummary of(float[][] statics, int count, int levelRows, float[] anyBand) {
    int frames = 0;
    double peak = Double.NEGATIVE_INFINITY;
    for (int t = 0; t < count; t++) {
      double level = 0;
      for (int row = 0; row < levelRows; row++) {
        level += statics[row][t];
      }
      peak = level > peak ? level : peak;
      frames += anyBand[t] > 0 ? 1 : 0;
    }
    double[] sums = new double[statics.length];
    for (int row = 0; row < sums.length; row++) {
      sums[row] = sum(statics[row], count, anyBand);
    }
    return new StaticSummary(frames, sums, peak / levelRows);
  }

  private static double sum(float[] values, int count, float[] anyBand) {
    double sum = 0;
    for (int t = 0; t < count; t++) {
      sum += anyBand[t] > 0 ? values[t] : 0;
    }
    return sum;
  }

  StaticSummary plus(StaticSummary other) {
    double[] total = new double[sums.length];
    Arrays.setAll(total, row -> sums[row] + other.sums[row]);
    return new StaticSummary(frames + other.frames, total, Math.max(peak, other.peak));
  }

  /**
   * What to take from each row: its mean if asked, and so that the first rows' level peaks at 0.
   */
  float[] offsets(boolean subtractMean, int levelRows) {
    float[] offsets = new float[sums.length];
    double subtracted = 0;
    for (int row = 0; subtractMean && frames > 0 && row < offsets.length; row++) {
      offsets[row] = (float) (sums[row] / frames);
      subtracted += row < levelRows ? offsets[row] : 0;
    }
    for (int row = 0; row < levelRows; row++) {
      offsets[row] += (float) (peak - subtracted / levelRows);
    }
    return offsets;
  }
}
