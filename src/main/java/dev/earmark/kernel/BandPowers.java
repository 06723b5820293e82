package dev.earmark.kernel;

import static dev.earmark.kernel.Hardware.fma;

import java.util.Arrays;

/**
 * The power of overlapping frames in weighted bands of their spectrum. Each frame loses its mean,
 * is pre-emphasised, windowed, padded to a power of two and transformed.
 *
 * <p>A real transform of n points is a complex one of n / 2, whose values lie in pairs of rows of
 * the work array. The plain twin takes one frame at a time, and the vector twin one a lane.
 */
public final class BandPowers {
  private static final long PLAIN_WORK = 400_000_000;
  private static final VectorGate GATE = new VectorGate(PLAIN_WORK);

  final float[] window;
  final int hop;
  final float preemphasis;
  final int[] firstBins;
  final float[][] weights;

  /** The number of complex points. */
  final int points;

  /** The work row of each sample of a frame: bit-reversed by pairs. */
  final int[] rowOf;

  /** For j below points / 4: w, w^2 and w^3 as (real, imaginary), w = exp(-2 pi i j / points). */
  final float[] twiddles;

  /** For k up to points / 2: exp(-pi i k / points) as (real, imaginary). */
  final float[] turns;

  /** Band b sums {@code weights[b][i]} times the power in bin {@code firstBins[b] + i}. */
  public BandPowers(
      float[] window, int hop, float preemphasis, int[] firstBins, float[][] weights) {
    this.hop = hop;
    this.preemphasis = preemphasis;
    this.firstBins = firstBins.clone();
    this.weights = weights.clone();
    this.window = new float[window.length];
    points = transformSize(window.length) / 2;
    rowOf = new int[window.length];
    for (int n = 0; n < window.length; n++) {
      // Splitting the complex transform doubles every value; the window halves it beforehand.
      this.window[n] = window[n] / 2;
      rowOf[n] =
          2 * (Integer.reverse(n / 2) >>> (Integer.numberOfLeadingZeros(points) + 1)) + n % 2;
    }
    twiddles = new float[6 * points / 4];
    for (int i = 0; i < twiddles.length / 2; i++) {
      int exponent = (i / 3) * (i % 3 + 1);
      setTurn(twiddles, i, 2.0 * exponent / points);
    }
    turns = new float[points + 2];
    for (int k = 0; k <= points / 2; k++) {
      setTurn(turns, k, (double) k / points);
    }
  }

  /** The length to which a window is padded. The spectrum has half as many bins, plus one. */
  public static int transformSize(int windowSamples) {
    return Math.max(8, 2 * Integer.highestOneBit(windowSamples - 1));
  }

  private static void setTurn(float[] table, int index, double halfTurns) {
    table[2 * index] = (float) StrictMath.cos(Math.PI * halfTurns);
    table[2 * index + 1] = (float) -StrictMath.sin(Math.PI * halfTurns);
  }

  /** Says that about so many frames are coming, so that a long job starts on the vector twin. */
  public void expect(long frames) {
    if (work(frames) > PLAIN_WORK) {
      GATE.admits(work(frames));
    }
  }

  private long work(long frames) {
    return frames * points * 16;
  }

  /** Sets {@code bands[b][t]} for the frames that start at {@code t * hop}. Rows must be padded. */
  public void apply(float[] samples, int frames, float[][] bands) {
    if (GATE.admits(work(frames))) {
      new VectorBandPowers(this).apply(samples, frames, bands);
    } else {
      plain(samples, frames, bands);
    }
  }

  void plain(float[] samples, int frames, float[][] bands) {
    float[] work = new float[2 * points];
    float[] power = new float[points + 1];
    for (int t = 0; t < frames; t++) {
      Arrays.fill(work, 0);
      load(samples, t * hop, mean(samples, t * hop), work);
      if (firstSpan() == 2) {
        pairs(work);
      }
      for (int span = firstSpan(); span < points; span *= 4) {
        quads(work, span);
      }
      split(work, power);
      for (int b = 0; b < weights.length; b++) {
        bands[b][t] = weigh(weights[b], power, firstBins[b]);
      }
    }
  }

  /** The size of the transforms that the first radix-4 pass joins. */
  int firstSpan() {
    return 1 + Integer.numberOfTrailingZeros(points) % 2;
  }

  /** The mean of a frame, from two running sums that the processor can overlap. */
  private float mean(float[] samples, int from) {
    int length = window.length;
    float even = length % 2 == 0 ? 0 : samples[from + length - 1];
    float odd = 0;
    for (int n = 0; n < length - 1; n += 2) {
      even += samples[from + n];
      odd += samples[from + n + 1];
    }
    return (even + odd) / length;
  }

  private void load(float[] samples, int from, float mean, float[] work) {
    float previous = samples[from] - mean;
    for (int n = 0; n < window.length; n++) {
      float sample = samples[from + n] - mean;
      work[rowOf[n]] = fma(previous, -preemphasis, sample) * window[n];
      previous = sample;
    }
  }

  /** Joins single points into transforms of two. */
  private static void pairs(float[] work) {
    for (int i = 0; i < work.length / 2; i++) {
      int a = 2 * i - (i & 1);
      float first = work[a];
      float second = work[a + 2];
      work[a] = first + second;
      work[a + 2] = first - second;
    }
  }

  /** Joins transforms of {@code span} points, four at a time. */
  private void quads(float[] work, int span) {
    int stride = 6 * points / (4 * span);
    for (int i = 0; i < points / 4; i++) {
      int j = i & (span - 1);
      int w = j * stride;
      int a = 2 * (4 * i - 3 * j);
      int b = a + 2 * span;
      int c = b + 2 * span;
      int d = c + 2 * span;
      float bRe = fma(work[b], twiddles[w + 2], -(work[b + 1] * twiddles[w + 3]));
      float bIm = fma(work[b], twiddles[w + 3], work[b + 1] * twiddles[w + 2]);
      float cRe = fma(work[c], twiddles[w], -(work[c + 1] * twiddles[w + 1]));
      float cIm = fma(work[c], twiddles[w + 1], work[c + 1] * twiddles[w]);
      float dRe = fma(work[d], twiddles[w + 4], -(work[d + 1] * twiddles[w + 5]));
      float dIm = fma(work[d], twiddles[w + 5], work[d + 1] * twiddles[w + 4]);
      float aRe = work[a];
      float aIm = work[a + 1];
      work[a] = (aRe + bRe) + (cRe + dRe);
      work[c] = (aRe + bRe) - (cRe + dRe);
      work[a + 1] = (aIm + bIm) + (cIm + dIm);
      work[c + 1] = (aIm + bIm) - (cIm + dIm);
      work[b] = (aRe - bRe) + (cIm - dIm);
      work[d] = (aRe - bRe) - (cIm - dIm);
      work[b + 1] = (aIm - bIm) - (cRe - dRe);
      work[d + 1] = (aIm - bIm) + (cRe - dRe);
    }
  }

  /** X[k] = E + w O and conj X[points - k] = E - w O, from the even and odd samples' spectra. */
  private void split(float[] work, float[] power) {
    for (int k = 0; k <= points / 2; k++) {
      int mirror = 2 * ((points - k) & (points - 1));
      float evenRe = work[2 * k] + work[mirror];
      float evenIm = work[2 * k + 1] - work[mirror + 1];
      float oddRe = work[2 * k + 1] + work[mirror + 1];
      float oddIm = work[mirror] - work[2 * k];
      float re = fma(oddRe, turns[2 * k], -(oddIm * turns[2 * k + 1]));
      float im = fma(oddRe, turns[2 * k + 1], oddIm * turns[2 * k]);
      power[k] = squared(evenRe + re, evenIm + im);
      power[points - k] = squared(evenRe - re, evenIm - im);
    }
  }

  private static float squared(float re, float im) {
    return fma(re, re, im * im);
  }

  private static float weigh(float[] weights, float[] power, int firstBin) {
    float sum = 0;
    for (int i = 0; i < weights.length; i++) {
      sum = fma(power[firstBin + i], weights[i], sum);
    }
    return sum;
  }
}
