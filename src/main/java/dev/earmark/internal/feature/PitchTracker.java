package dev.earmark.internal.feature;

import dev.earmark.feature.Framing;
import dev.earmark.internal.kernel.ShiftedSums;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Pitch from the normalised autocorrelation of the band below about 1 kHz. A frame's values use no
 * sample past the end of its window, and do not depend on loudness. They are: periodicity (0 to 1),
 * octaves above 150 Hz, the change of pitch, and how like the autocorrelations 3 and 8 frames
 * earlier this one is. Voices glide, whereas notes and machines hold still.
 */
public final class PitchTracker {
  public static final int DIMENSIONS = 5;

  private static final int ANALYSIS_HZ = 4000;

  // In samples at the analysis rate: pitches from 65 to 500 Hz, over 28 ms.
  private static final int LAGS = 64;
  private static final int SHORTEST_LAG = 8;
  private static final int SPAN = 112;
  private static final int HISTORY = SPAN + LAGS - 1;
  private static final int[] SHIFTS = IntStream.range(0, SPAN).toArray();

  private final int windowSamples;
  private final int hopSamples;
  private final int decimation;
  private final double analysisHz;
  private final float[] filter;
  private final int[] filterShifts;

  /** Samples that the filter has yet to pass over. */
  private float[] pending;

  /** The filtered signal, whose first value has the index {@code lowStart}. */
  private float[] low = new float[HISTORY];

  private long lowStart = -HISTORY;
  private int lowCount = HISTORY;
  private long frame;
  private double lastOctaves;
  private double lastPeriodicity;

  /** The last few autocorrelations, longest lag first, each scaled to unit length. */
  private final float[][] recent = new float[9][LAGS];

  private final float[] reference = new float[SPAN];
  private final float[] energies = new float[LAGS];

  /** Starts before the first sample. */
  public PitchTracker(Framing framing) {
    int rateHz = framing.rateHz();
    windowSamples = framing.windowSamples();
    hopSamples = framing.hopSamples();
    decimation = Math.max(1, Math.round((float) rateHz / ANALYSIS_HZ));
    analysisHz = (double) rateHz / decimation;
    // A Hann window less itself one output earlier: a band-pass that removes rumble and offset.
    filter = new float[5 * decimation - 1];
    for (int i = 0; i < 4 * decimation - 1; i++) {
      float hann = (float) (1 - Math.cos(Math.PI * (i + 1) / (2 * decimation)));
      filter[i] -= hann;
      filter[i + decimation] += hann;
    }
    filterShifts = IntStream.range(0, filter.length).toArray();
    pending = new float[filter.length - decimation];
  }

  /** Takes the next samples. */
  public void accept(float[] samples) {
    int count = samples.length;
    float[] all = Arrays.copyOf(pending, pending.length + count);
    System.arraycopy(samples, 0, all, pending.length, count);
    int outputs = (all.length - filter.length + decimation) / decimation;
    if (lowCount + outputs > low.length) {
      int spent = (int) Math.min(lowCount, end(frame) - HISTORY - lowStart);
      low = Arrays.copyOfRange(low, spent, spent + 2 * (lowCount - spent + outputs));
      lowStart += spent;
      lowCount -= spent;
    }
    float[] filtered = new float[Math.max(0, all.length - filter.length + 1)];
    ShiftedSums.compute(all, 0, filterShifts, filter, filtered);
    for (int n = 0; n < outputs; n++) {
      low[lowCount + n] = filtered[n * decimation];
    }
    lowCount += outputs;
    pending = Arrays.copyOfRange(all, outputs * decimation, all.length);
  }

  /** The next frames as {@code [dimension][frame]}. Their windows must have been taken in. */
  public float[][] next(int count) {
    float[][] columns = new float[DIMENSIONS][count];
    for (int t = 0; t < count; t++) {
      float[] correlation = recent[(int) (frame % recent.length)];
      correlate((int) (end(frame) - lowStart) - HISTORY, correlation);
      describePeak(correlation, columns, t);
      float scale = (float) (1 / Math.sqrt(dot(correlation, correlation) + 1e-9));
      for (int n = 0; n < LAGS; n++) {
        correlation[n] *= scale;
      }
      columns[3][t] = dot(correlation, recent[(int) ((frame + recent.length - 3) % recent.length)]);
      columns[4][t] = dot(correlation, recent[(int) ((frame + recent.length - 8) % recent.length)]);
      frame++;
    }
    return columns;
  }

  /** The index in the filtered signal at which a frame's window ends. */
  private long end(long index) {
    return (index * hopSamples + windowSamples) / decimation;
  }

  private void correlate(int from, float[] correlation) {
    System.arraycopy(low, from + LAGS - 1, reference, 0, SPAN);
    ShiftedSums.compute(low, from, SHIFTS, reference, correlation);
    float own = correlation[LAGS - 1];
    float scale = own > 1e-30f ? 1 / own : 0;
    float[] signal = low;
    float[] ratios = energies;
    // Each lag's energy as a share of the reference's, kept above its own rounding errors.
    float ratio = 1.0001f;
    for (int n = LAGS - 1; n > 0; n--) {
      ratios[n] = ratio;
      float entering = signal[from + n - 1];
      float leaving = signal[from + n - 1 + SPAN];
      ratio += (entering * entering - leaving * leaving) * scale;
    }
    ratios[0] = ratio;
    for (int n = 0; n < LAGS; n++) {
      correlation[n] *= scale / (float) Math.sqrt(Math.abs(ratios[n]) + 1e-6f);
    }
  }

  private void describePeak(float[] correlation, float[][] columns, int t) {
    int best = 1;
    float bestScore = -2;
    for (int n = 1; n < LAGS - SHORTEST_LAG; n++) {
      // Every multiple of the period correlates too, so shorter lags are favoured.
      float score = correlation[n] + 0.003f * n;
      if (score > bestScore) {
        bestScore = score;
        best = n;
      }
    }
    double slope = (correlation[best + 1] - correlation[best - 1]) / 2;
    double curve = 2 * correlation[best] - correlation[best + 1] - correlation[best - 1];
    double shift = curve > 0 ? Math.max(-0.5, Math.min(0.5, slope / curve)) : 0;
    double periodicity = Math.max(0, Math.min(1, correlation[best] + slope * shift / 2));
    double octaves = Math.log(analysisHz / (LAGS - 1 - best - shift) / 150) / Math.log(2);
    double change = Math.abs(octaves - lastOctaves);
    columns[0][t] = (float) periodicity;
    columns[1][t] = (float) (octaves * periodicity * periodicity);
    columns[2][t] = (float) (Math.sqrt(Math.min(change, 0.1) / 0.1) * lastPeriodicity);
    lastOctaves = octaves;
    lastPeriodicity = periodicity;
  }

  private static float dot(float[] a, float[] b) {
    float first = 0;
    float second = 0;
    float third = 0;
    float fourth = 0;
    for (int n = 0; n < LAGS - SHORTEST_LAG; n += 4) {
      first += a[n] * b[n];
      second += a[n + 1] * b[n + 1];
      third += a[n + 2] * b[n + 2];
      fourth += a[n + 3] * b[n + 3];
    }
    return (first + second) + (third + fourth);
  }
}
