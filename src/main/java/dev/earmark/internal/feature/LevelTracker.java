package dev.earmark.internal.feature;

import dev.earmark.internal.kernel.Conversions;
import java.util.Arrays;

/**
 * Turns log spectra into features that are the same however loud the recording is. It does so by
 * comparing each frame with itself and with the last few seconds, so it can run live.
 *
 * <p>A frame's <em>level</em> is the mean of its log bands. The <em>peak</em> is the highest recent
 * level, and a <em>floor</em> is the lowest recent value of a band or of the level, which stands
 * for the background noise. The columns of the result are:
 *
 * <ol>
 *   <li>each band minus the level: the shape of the spectrum;
 *   <li>the input's other columns, such as deltas, unchanged;
 *   <li>each band minus its floor;
 *   <li>the level minus the peak, and the level minus its floor.
 * </ol>
 *
 * <p>Among cepstra only c0 changes with loudness. It counts as the one band, and since it is then
 * the level too, 1 and 3 are left out.
 */
final class LevelTracker {
  /** Anything 80 dB below the peak, such as digital silence, counts as 80 dB below it. */
  private static final double RANGE_NATS = 18.4;

  /** A band 65 dB below a frame's strongest holds only what a filter or a codec left there. */
  private static final double BAND_RANGE_NATS = 15;

  /** Floors follow values smoothed over this time, so that one quiet frame does not set them. */
  private static final double SMOOTHING_SECONDS = 0.035;

  /** The recent past is held as so many whole periods and the current one. */
  private static final int PERIODS = 4;

  // Without a memory, the peak never forgets, but sinks by 1 dB in a hundred frames.
  private static final double PEAK_FALL_NATS = 0.0023;
  private static final int FIXED_PERIOD_FRAMES = 50;
  private static final double FIXED_SMOOTHING = 0.25;

  private final int bands;
  private final double natsPerUnit;
  private final boolean local;
  private final int periodFrames;
  private final double smoothing;
  private final Floor[] floors;
  private final RecentMinimum negatedPeak;
  private double peak = Double.NEGATIVE_INFINITY;

  /**
   * Starts before the first frame.
   *
   * @param bands how many of the first columns are log powers, in units of {@code natsPerUnit}
   * @param memorySeconds how far back the peak and the floors look; 0 as in files of format 1
   */
  LevelTracker(int bands, double natsPerUnit, double hopSeconds, double memorySeconds) {
    this.bands = bands;
    this.natsPerUnit = natsPerUnit;
    local = memorySeconds > 0;
    long period = Math.max(1, Math.round(memorySeconds / hopSeconds / (PERIODS + 1)));
    periodFrames = local ? (int) period : FIXED_PERIOD_FRAMES;
    double share = -StrictMath.expm1(-hopSeconds / SMOOTHING_SECONDS);
    smoothing = local ? Math.max(0.1, Math.min(0.5, share)) : FIXED_SMOOTHING;
    negatedPeak = new RecentMinimum();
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
    double[][] columns = nats(block);
    double[] levels = new double[count];
    for (double[] column : columns) {
      for (int t = 0; t < count; t++) {
        levels[t] += column[t] / bands;
      }
    }
    double[] peaks = new double[count];
    double[] lowest = new double[count];
    for (int t = 0; t < count; t++) {
      peak = local ? -negatedPeak.after(-levels[t]) : Math.max(peak - PEAK_FALL_NATS, levels[t]);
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

  private double[][] nats(float[][] block) {
    int count = block[0].length;
    double[][] columns = new double[bands][count];
    double[] least = new double[count];
    Arrays.fill(least, Double.NEGATIVE_INFINITY);
    for (int band = 0; band < bands; band++) {
      double[] column = columns[band];
      Conversions.widen(block[band], 0, column, 0, count, 0);
      for (int t = 0; t < count; t++) {
        column[t] *= natsPerUnit;
        least[t] = Math.max(least[t], column[t] - BAND_RANGE_NATS);
      }
    }
    for (int band = 0; local && band < bands; band++) {
      double[] column = columns[band];
      for (int t = 0; t < count; t++) {
        column[t] = Math.max(column[t], least[t]);
      }
    }
    return columns;
  }

  private static float[] difference(double[] values, double[] references) {
    float[] result = new float[values.length];
    for (int t = 0; t < result.length; t++) {
      result[t] = (float) (values[t] - references[t]);
    }
    return result;
  }

  /** The noise floor of one band: the recent minimum of its smoothed values. */
  private final class Floor {
    private final RecentMinimum minimum = new RecentMinimum();
    private double smooth = Double.NaN;

    /** Raises the values to {@code lowest} in place, and returns their height above the floor. */
    float[] above(double[] values, double[] lowest) {
      float[] heights = new float[values.length];
      double level = Double.isNaN(smooth) ? Math.max(values[0], lowest[0]) : smooth;
      for (int t = 0; t < values.length; t++) {
        double value = values[t] > lowest[t] ? values[t] : lowest[t];
        level = (1 - smoothing) * level + smoothing * value;
        double floor = minimum.after(level);
        heights[t] = (float) (value - (floor > lowest[t] ? floor : lowest[t]));
        values[t] = value;
      }
      smooth = level;
      return heights;
    }
  }

  /** The least value of the current period and the {@link #PERIODS} before it. */
  private final class RecentMinimum {
    private final double[] minima = new double[PERIODS];
    private double current = Double.POSITIVE_INFINITY;
    private double earlier = Double.POSITIVE_INFINITY;
    private int frames;

    RecentMinimum() {
      Arrays.fill(minima, Double.POSITIVE_INFINITY);
    }

    double after(double value) {
      current = value < current ? value : current;
      double least = current < earlier ? current : earlier;
      if (++frames == periodFrames) {
        closePeriod();
      }
      return least;
    }

    private void closePeriod() {
      System.arraycopy(minima, 1, minima, 0, PERIODS - 1);
      minima[PERIODS - 1] = current;
      earlier = current;
      for (double minimum : minima) {
        earlier = Math.min(earlier, minimum);
      }
      current = Double.POSITIVE_INFINITY;
      frames = 0;
    }
  }
}
