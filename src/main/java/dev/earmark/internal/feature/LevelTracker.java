package dev.earmark.internal.feature;

import dev.earmark.internal.kernel.Conversions;
import java.util.Arrays;

/**
 * Makes log spectra independent of loudness, looking only backward. A frame's level is the mean of
 * its log bands. The result holds each band less the level, the other columns as they were, each
 * band above its noise floor, and the level below its running peak and above its own floor. Of
 * cepstra only c0 follows loudness, so it is the one band, and just the last two remain of it.
 */
final class LevelTracker {
  /** Anything 80 dB below the peak, such as digital silence, counts as 80 dB below it. */
  private static final double RANGE_NATS = 18.4;

  /** The peak sinks by 1 dB in a hundred frames. */
  private static final double PEAK_FALL_NATS = 0.0023;

  private static final double SMOOTHING = 0.25;

  // A floor is the least smoothed value in the current period and in so many before it.
  private static final int PERIOD_FRAMES = 50;
  private static final int PERIODS = 4;

  private final int bands;
  private final double natsPerUnit;
  private final Floor[] floors;
  private double peak = Double.NEGATIVE_INFINITY;

  /** The first {@code bands} columns are log powers, in units of {@code natsPerUnit}. */
  LevelTracker(int bands, double natsPerUnit) {
    this.bands = bands;
    this.natsPerUnit = natsPerUnit;
    floors = new Floor[bands + 1];
    Arrays.setAll(floors, band -> new Floor());
  }

  /** The columns that frames of so many have afterwards. */
  static int dimensions(int before, int bands) {
    return bands == 1 ? before + 1 : before + bands + 2;
  }

  /** Takes the next frames as {@code [dimension][frame]}, and returns them likewise. */
  float[][] apply(float[][] block) {
    int count = block[0].length;
    double[][] columns = new double[bands][count];
    for (int band = 0; band < bands; band++) {
      Conversions.widen(block[band], 0, columns[band], 0, count, 0);
    }
    double[] levels = new double[count];
    for (int band = 0; band < bands; band++) {
      double[] column = columns[band];
      for (int t = 0; t < count; t++) {
        column[t] *= natsPerUnit;
        levels[t] += column[t] / bands;
      }
    }
    double[] peaks = new double[count];
    double[] lowest = new double[count];
    for (int t = 0; t < count; t++) {
      peak = Math.max(peak - PEAK_FALL_NATS, levels[t]);
      peaks[t] = peak;
      lowest[t] = peak - RANGE_NATS;
    }
    float[][] result = new float[dimensions(block.length, bands)][];
    int at = 0;
    for (int d = bands == 1 ? 1 : 0; d < block.length; d++) {
      result[at++] = d < bands ? difference(columns[d], levels) : block[d];
    }
    for (int band = 0; bands > 1 && band < bands; band++) {
      result[at++] = floors[band].above(columns[band], lowest);
    }
    result[at + 1] = floors[bands].above(levels, lowest);
    result[at] = difference(levels, peaks);
    return result;
  }

  private static float[] difference(double[] values, double[] references) {
    float[] result = new float[values.length];
    for (int t = 0; t < result.length; t++) {
      result[t] = (float) (values[t] - references[t]);
    }
    return result;
  }

  /** The noise floor of one band, by minimum statistics. */
  private static final class Floor {
    private final double[] minima = new double[PERIODS];
    private double smooth;
    private double current = Double.POSITIVE_INFINITY;
    private double earlier = Double.POSITIVE_INFINITY;
    private long frame;

    Floor() {
      Arrays.fill(minima, Double.POSITIVE_INFINITY);
    }

    /** Raises the values to {@code lowest} in place, and returns their height above the floor. */
    float[] above(double[] values, double[] lowest) {
      float[] heights = new float[values.length];
      for (int from = 0; from < values.length; ) {
        int to = (int) Math.min(values.length, from + PERIOD_FRAMES - frame % PERIOD_FRAMES);
        double level = frame == 0 ? Math.max(values[0], lowest[0]) : smooth;
        double least = current;
        for (int t = from; t < to; t++) {
          values[t] = Math.max(values[t], lowest[t]);
          level = (1 - SMOOTHING) * level + SMOOTHING * values[t];
          least = Math.min(least, level);
          heights[t] = (float) (values[t] - Math.max(Math.min(least, earlier), lowest[t]));
        }
        smooth = level;
        current = least;
        frame += to - from;
        from = to;
        if (frame % PERIOD_FRAMES == 0) {
          closePeriod();
        }
      }
      return heights;
    }

    private void closePeriod() {
      minima[(int) (frame / PERIOD_FRAMES % PERIODS)] = current;
      current = Double.POSITIVE_INFINITY;
      earlier = Double.POSITIVE_INFINITY;
      for (double minimum : minima) {
        earlier = Math.min(earlier, minimum);
      }
    }
  }
}
