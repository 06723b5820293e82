package dev.earmark.internal.screen;

import be.tarsos.dsp.util.fft.FloatFFT;
import be.tarsos.dsp.util.fft.HannWindow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the tones that last through a block, in long transforms of its quietest moments. Speech and
 * music pause or move on; hum and whistles stay. Clean speech costs no transform, because its
 * pauses could not hold a tone loud enough. Threads may share a finder.
 */
final class ToneFinder {
  /** A weaker tone than this share of the block's power is not looked for. */
  static final double FAINTEST = 3e-3;

  private static final int WINDOWS = 3;
  private static final double LOWEST_HZ = 30;

  /** A tone stands this far above the median of the bins on either side, 15 dB. */
  private static final double PROMINENCE = 30;

  private static final int SIDE_BINS = 7;
  private static final int LOBE_BINS = 2;

  private static final Map<Integer, ToneFinder> BY_RATE = new ConcurrentHashMap<>();

  private final int rateHz;
  private final int size;
  private final float[] window;
  private final FloatFFT transform;

  static ToneFinder at(int rateHz) {
    return BY_RATE.computeIfAbsent(rateHz, ToneFinder::new);
  }

  private ToneFinder(int rateHz) {
    this.rateHz = rateHz;
    size = size(rateHz);
    window = new HannWindow().generateCurve(size);
    transform = new FloatFFT(size);
  }

  /** About a quarter of a second, for bins of 4 Hz. Larger transforms would start threads. */
  static int size(int rateHz) {
    return Math.min(8192, Integer.highestOneBit(rateHz / 3));
  }

  /**
   * The tones of a block, in rising order.
   *
   * @param full whether more blocks follow, which can confirm what a single window shows
   */
  static List<Tone> find(float[] samples, Envelope envelope, int rateHz, boolean full) {
    int length = size(rateHz) / envelope.step();
    int windows = Math.min(WINDOWS, envelope.length() / length);
    int[] starts = new int[windows];
    for (int w = 0; w < windows; w++) {
      starts[w] =
          envelope.quietest(
              w * envelope.length() / windows, (w + 1) * envelope.length() / windows, length);
      if (envelope.mean(starts[w], starts[w] + length) <= FAINTEST * envelope.mean()) {
        return List.of();
      }
      starts[w] *= envelope.step();
    }
    return windows < (full ? 1 : 2) ? List.of() : at(rateHz).find(samples, starts, envelope.mean());
  }

  private List<Tone> find(float[] samples, int[] starts, double power) {
    float[] least = new float[size / 2];
    Arrays.fill(least, Float.MAX_VALUE);
    List<Tone> tones = List.of();
    for (int w = 0; w < starts.length; w++) {
      lower(least, samples, starts[w]);
      // Each window can only take tones away, but at first their sides are higher too.
      boolean last = w == starts.length - 1;
      tones = peaks(least, power, last ? PROMINENCE : PROMINENCE / 2, last);
      if (tones.isEmpty()) {
        break;
      }
    }
    return tones;
  }

  /** Lowers each bin to this window's, scaled so that the bins of a tone add up to its power. */
  private void lower(float[] least, float[] samples, int start) {
    float[] values = Arrays.copyOfRange(samples, start, start + size);
    multiply(values, window);
    transform.realForward(values);
    lower(least, values);
  }

  private static void multiply(float[] values, float[] factors) {
    for (int i = 0; i < values.length; i++) {
      values[i] *= factors[i];
    }
  }

  private void lower(float[] least, float[] values) {
    float scale = 16f / 3 / size / size;
    for (int k = 1; k < least.length; k++) {
      float power = scale * (values[2 * k] * values[2 * k] + values[2 * k + 1] * values[2 * k + 1]);
      least[k] = power < least[k] ? power : least[k];
    }
  }

  private List<Tone> peaks(float[] bins, double power, double prominence, boolean all) {
    List<Tone> tones = new ArrayList<>();
    float faintest = (float) (FAINTEST * power / 2);
    int first = Math.max(LOBE_BINS + 3, (int) (LOWEST_HZ * size / rateHz));
    for (int k = nextPeak(bins, first, faintest);
        k > 0 && (all || tones.isEmpty());
        k = nextPeak(bins, k + 1, faintest)) {
      double sides =
          Math.max(
              median(bins, k - LOBE_BINS - SIDE_BINS, k - LOBE_BINS),
              median(bins, k + LOBE_BINS + 1, k + LOBE_BINS + SIDE_BINS + 1));
      if (bins[k] > prominence * sides) {
        double sum = (double) bins[k - 1] + bins[k] + bins[k + 1];
        double centre = k + (bins[k + 1] - bins[k - 1]) / sum;
        tones.add(new Tone(centre * rateHz / size, sum / power));
      }
    }
    return tones;
  }

  /** The next bin that is loud enough and stands clear of those four bins away, or 0. */
  private static int nextPeak(float[] bins, int from, float faintest) {
    for (int k = from; k < bins.length - 4; k++) {
      if (bins[k] > faintest
          && bins[k] > bins[k - 1]
          && bins[k] >= bins[k + 1]
          && bins[k] > 3 * (bins[k - 4] + bins[k + 4])) {
        return k;
      }
    }
    return 0;
  }

  /** The first two bins are left out, as they hold any offset. */
  private static float median(float[] bins, int from, int to) {
    float[] side = Arrays.copyOfRange(bins, Math.max(2, from), Math.min(bins.length, to));
    Arrays.sort(side);
    return side[side.length / 2];
  }
}
