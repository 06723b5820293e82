package dev.earmark.internal.feature;

import be.tarsos.dsp.util.fft.HannWindow;
import dev.earmark.feature.Framing;
import dev.earmark.feature.MelBands;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.kernel.BandPowers;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.math.InputException;

/**
 * The power of each frame in mel bands, and in single bins of the spectrum if asked. As in Kaldi, a
 * frame loses its mean, is pre-emphasised and is shaped by the Povey window. Threads may share one.
 */
public final class Filterbank {
  private static final float PREEMPHASIS = 0.97f;
  private static final double POVEY_POWER = 0.85;

  private final Framing framing;
  private final BandPowers kernel;
  private final float[] whiteNoise;
  private final double[] centresHz;

  /** Mel bands alone. */
  public Filterbank(Framing framing, MelBands bands) {
    this(framing, bands, 0);
  }

  /** Mel bands, followed by a row for each of the first {@code bins} bins of the spectrum. */
  public Filterbank(Framing framing, MelBands bands, int bins) {
    this.framing = framing;
    int size = BandPowers.transformSize(framing.windowSamples());
    int rows = bands.count() + Math.min(bins, size / 2 + 1);
    int[] firstBins = new int[rows];
    float[][] weights = new float[rows][];
    bands.design(framing.rateHz(), size, firstBins, weights);
    for (int row = bands.count(); row < rows; row++) {
      firstBins[row] = row - bands.count();
      weights[row] = new float[] {1};
    }
    float[] window = new HannWindow().generateCurve(framing.windowSamples());
    double windowPower = 0;
    for (int n = 0; n < window.length; n++) {
      window[n] = (float) StrictMath.pow(Math.max(0, window[n]), POVEY_POWER);
      windowPower += window[n] * window[n];
    }
    kernel = new BandPowers(window, framing.hopSamples(), PREEMPHASIS, firstBins, weights);
    whiteNoise = new float[rows];
    centresHz = new double[rows];
    for (int row = 0; row < rows; row++) {
      centresHz[row] = (firstBins[row] + (weights[row].length - 1) / 2.0) * framing.rateHz() / size;
      for (int i = 0; i < weights[row].length; i++) {
        double cosine = StrictMath.cos(2 * Math.PI * (firstBins[row] + i) / size);
        double emphasis = 1 + PREEMPHASIS * (PREEMPHASIS - 2 * cosine);
        whiteNoise[row] += (float) (weights[row][i] * emphasis * windowPower);
      }
    }
  }

  /** The number of bands and bins. */
  public int rows() {
    return whiteNoise.length;
  }

  /** The mean power in a row for white noise of variance 1. */
  public float whiteNoise(int row) {
    return whiteNoise[row];
  }

  /** The frequency in the middle of a row. */
  public double centreHz(int row) {
    return centresHz[row];
  }

  /** The cut whose spans each hold the windows of at most this many frames. */
  public SampleBlocks.Cut cut(int frames) {
    int hop = framing.hopSamples();
    return new SampleBlocks.Cut(hop, frames, framing.windowSamples() - hop);
  }

  /** The powers, as padded rows {@code [row][frame]}, of the first frames of the samples. */
  public float[][] powers(float[] samples, int frames) {
    float[][] powers = Rows.floats(rows(), frames);
    kernel.apply(samples, frames, powers);
    return powers;
  }

  /** The fault for a recording that has no frame. */
  public InputException tooShort(String name, double seconds) {
    return InputException.of(
        "%s: %.1f ms of audio is less than one window of %.1f ms; use a longer recording",
        name, 1000 * seconds, 1000.0 * framing.windowSamples() / framing.rateHz());
  }
}
