package dev.earmark.feature;

import static dev.earmark.math.InputException.require;

import dev.earmark.internal.Internal;
import dev.earmark.internal.math.Limits;
import java.io.Serializable;
import java.util.Arrays;

/**
 * Triangular bands, evenly spaced on the mel scale, by Kaldi's formulas.
 *
 * @param highHz the top of the last band, or if not positive, how far it lies from half the rate
 * @param warp the vocal-tract length factor: the bands move to their frequency divided by it
 */
public record MelBands(int count, double lowHz, double highHz, double warp)
    implements Serializable {
  /** The warp is linear between knees this far from the ends, which stay where they are. */
  private static final double LOW_KNEE_HZ = 80;

  private static final double HIGH_KNEE_HZ = 500;

  public MelBands {
    Limits.within("the number of bands", count, 3, 512);
    require(lowHz >= 0, "the lowest frequency must not be negative, got %s", lowHz);
    require(
        highHz <= 0 || highHz > lowHz,
        "the highest frequency must be above the lowest, %s Hz, got %s",
        lowHz,
        highHz);
    require(warp >= 0.5 && warp <= 2, "the warp must be from 0.5 to 2, got %s", warp);
  }

  /** Kaldi's 23 bands, from 20 Hz up. */
  public static MelBands defaults() {
    return new MelBands(23, 20, 0, 1);
  }

  /**
   * Sets the first bin and the weights of each band, for a transform of this size.
   *
   * @hidden
   */
  @Internal
  public void design(int rateHz, int transformSize, int[] firstBins, float[][] weights) {
    double topHz = highHz <= 0 ? rateHz / 2.0 + highHz : highHz;
    require(
        topHz <= rateHz / 2.0 && lowHz < topHz,
        "the bands from %s to %s Hz do not fit under half the rate of %d Hz; lower them, or raise `rate`",
        lowHz,
        topHz,
        rateHz);
    double[] binMels = new double[transformSize / 2];
    for (int bin = 0; bin < binMels.length; bin++) {
      binMels[bin] = mel((double) bin * rateHz / transformSize);
    }
    for (int band = 0; band < count; band++) {
      double left = edge(band, topHz);
      double centre = edge(band + 1, topHz);
      double right = edge(band + 2, topHz);
      int found = Arrays.binarySearch(binMels, left);
      int first = found < 0 ? -found - 1 : found + 1;
      found = Arrays.binarySearch(binMels, right);
      int end = found < 0 ? -found - 1 : found;
      require(
          end > first,
          "band %d of %d holds no frequency bin; use fewer `bands` or a longer `window`",
          band + 1,
          count);
      firstBins[band] = first;
      weights[band] = new float[end - first];
      for (int bin = first; bin < end; bin++) {
        double rising = (binMels[bin] - left) / (centre - left);
        double falling = (right - binMels[bin]) / (right - centre);
        weights[band][bin - first] = (float) Math.min(rising, falling);
      }
    }
  }

  /** One of the {@code count + 2} corners, in mels. */
  private double edge(int index, double topHz) {
    double even = mel(lowHz) + index * (mel(topHz) - mel(lowHz)) / (count + 1);
    return warp == 1 ? even : mel(warped(700 * StrictMath.expm1(even / 1127), topHz));
  }

  private double warped(double hz, double topHz) {
    double lowKnee = (lowHz + LOW_KNEE_HZ) * Math.max(1, warp);
    double highKnee = (topHz - HIGH_KNEE_HZ) * Math.min(1, warp);
    require(lowKnee < highKnee, "the bands are too narrow to warp; widen them, or use `warp 1`");
    if (hz < lowKnee) {
      return lowHz + (lowKnee / warp - lowHz) * (hz - lowHz) / (lowKnee - lowHz);
    }
    if (hz < highKnee) {
      return hz / warp;
    }
    return topHz + (topHz - highKnee / warp) * (hz - topHz) / (topHz - highKnee);
  }

  private static double mel(double hz) {
    return 1127 * StrictMath.log1p(hz / 700);
  }
}
