package dev.earmark.internal.screen;

import dev.earmark.internal.audio.ChannelTap;
import java.util.Arrays;

/**
 * Looks at some samples of each channel of a block, as the file holds them, for the channel's level
 * and for clipping. Clipped samples pile up at the largest magnitude, whatever that is.
 */
final class ChannelProbe implements ChannelTap {
  /** About this many samples a second are looked at; in a block of seconds, half as many. */
  private static final int PROBES_HZ = 2300;

  /** A bin is a float's exponent and six more bits, so it is from 0.8% to 1.6% wide. */
  private static final int SHIFT = 17;

  private static final int FIRST_BIN = Float.floatToRawIntBits(0x1p-7f) >> SHIFT;
  private static final int BINS = 9 << (23 - SHIFT);

  /** The bins within a third of an octave or so, in which the pile's neighbours must lie. */
  private static final int NEAR = 24;

  /** A sample counts from this share of the largest so far, or of full scale. */
  private static final float NEAR_SHARE = 0.7f;

  private static final int FEWEST_CLIPPED = 8;
  private static final int LEVEL_STRIDE = 7;

  private final int channels;
  private final int stride;

  /** For each channel, the counts of positive samples and then those of negative ones. */
  private final int[][] counts;

  /** For each channel and sign, the magnitude under which a sample cannot be near the top. */
  private final float[] thresholds;

  /** Over one probe in {@link #LEVEL_STRIDE}. */
  final double[] sums;

  final double[] squares;
  int levelProbes;
  private int probes;
  private int skip;

  ChannelProbe(int channels, int rateHz, double seconds) {
    this.channels = channels;
    stride = (seconds < 4 ? 1 : 2) * (rateHz / PROBES_HZ) | 1;
    counts = new int[channels][2 * BINS];
    thresholds = new float[2 * channels];
    Arrays.fill(thresholds, 0x1p-7f);
    sums = new double[channels];
    squares = new double[channels];
  }

  @Override
  public void accept(float[] values, int from, int frames) {
    int taken = Math.max(0, (frames - skip + stride - 1) / stride);
    int sparse = (taken + LEVEL_STRIDE - 1) / LEVEL_STRIDE;
    for (int c = 0; c < channels; c++) {
      probe(values, from + skip * channels + c, taken, c);
      measure(values, from + skip * channels + c, sparse, c);
    }
    levelProbes += sparse;
    probes += taken;
    skip += taken * stride - frames;
  }

  private void probe(float[] values, int from, int count, int channel) {
    int step = stride * channels;
    float above = thresholds[2 * channel];
    float below = -thresholds[2 * channel + 1];
    for (int at = from; at < from + count * step; at += step) {
      if (values[at] > above || values[at] < below) {
        count(values[at], channel);
        above = thresholds[2 * channel];
        below = -thresholds[2 * channel + 1];
      }
    }
  }

  private void count(float value, int channel) {
    int sign = value < 0 ? 1 : 0;
    float magnitude = Math.abs(value);
    counts[channel][Math.min(bin(magnitude), BINS - 1) + sign * BINS]++;
    float threshold = NEAR_SHARE * (magnitude < 1 ? magnitude : 1);
    if (threshold > thresholds[2 * channel + sign]) {
      thresholds[2 * channel + sign] = threshold;
    }
  }

  private void measure(float[] values, int from, int count, int channel) {
    int step = LEVEL_STRIDE * stride * channels;
    double sum = 0;
    double square = 0;
    for (int i = 0; i < count; i++) {
      float value = values[from + i * step];
      sum += value;
      square += (double) value * value;
    }
    sums[channel] += sum;
    squares[channel] += square;
  }

  /** The share of a channel's samples that are clipped. */
  double clipped(int channel) {
    int[] own = counts[channel];
    int count =
        Math.max(
            pile(own, 0, thresholds[2 * channel]) + pile(own, BINS, thresholds[2 * channel + 1]),
            pileAtFullScale(own));
    return count < FEWEST_CLIPPED ? 0 : (double) count / probes;
  }

  /**
   * The count in the top bin of one sign, if it dwarfs the next three that hold any. A sine's does
   * not, and coarse samples or a tone with few phases leave no three near it.
   */
  private static int pile(int[] counts, int first, float threshold) {
    // Unless it lies above full scale, the top is just over the bin that the threshold came from.
    int top = first + (threshold < NEAR_SHARE ? bin(threshold / NEAR_SHARE) + 1 : BINS - 1);
    while (top > first && counts[top] == 0) {
      top--;
    }
    if (top == first + BINS - 1 || top < first + NEAR) {
      return 0;
    }
    // Dither may spread the pile over two bins.
    int pile = counts[top] + counts[top - 1];
    int neighbours = 0;
    int sum = 0;
    for (int bin = top - 2; bin > top - NEAR && neighbours < 3; bin--) {
      neighbours += counts[bin] > 0 ? 1 : 0;
      sum += counts[bin];
    }
    return neighbours == 3 && pile >= 3 * sum ? pile : 0;
  }

  /** A lossy codec or a change of rate smears the pile, which then shows only around full scale. */
  private static int pileAtFullScale(int[] counts) {
    int around = between(counts, 0.92f, 1.08f);
    int filled = 0;
    for (int bin = bin(0.76f); around > 0 && bin < bin(0.92f); bin++) {
      filled += counts[bin] + counts[BINS + bin] > 0 ? 1 : 0;
    }
    // A tone with few phases fills few of the bins below.
    boolean piled =
        filled >= 8
            && around > 1.8 * between(counts, 0.76f, 0.92f)
            && around > 20 * between(counts, 1.4f, 4);
    return piled ? around : 0;
  }

  private static int between(int[] counts, float least, float most) {
    int sum = 0;
    for (int bin = bin(least); bin < bin(most); bin++) {
      sum += counts[bin] + counts[BINS + bin];
    }
    return sum;
  }

  private static int bin(float magnitude) {
    return (Float.floatToRawIntBits(magnitude) >> SHIFT) - FIRST_BIN;
  }
}
