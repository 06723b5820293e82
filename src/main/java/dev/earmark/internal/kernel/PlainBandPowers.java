package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Hardware.fma;

import java.util.Arrays;

/**
 * The plain twin of {@link BandPowers}. Each step is a loop along a few rows of frames, small
 * enough for the compiler to vectorise by itself.
 */
final class PlainBandPowers {
  /** Rows this long repay the start of a loop, and the work array stays in the second cache. */
  private static final int TILE = 128;

  private final BandPowers plan;
  private final int width;
  private final float[][] work;
  private final float[] even;
  private final float[] odd;

  PlainBandPowers(BandPowers plan, int frames) {
    this.plan = plan;
    width = Math.min(TILE, frames);
    work = new float[2 * plan.points][width];
    even = new float[width];
    odd = new float[width];
  }

  void apply(float[] samples, int frames, float[][] bands) {
    for (int next = 0; next < frames; next += width) {
      // A last, partial tile goes back over some frames, so that every row is full.
      int first = Math.min(next, frames - width);
      gather(samples, first * plan.hop);
      shape();
      transform();
      split();
      for (int b = 0; b < plan.weights.length; b++) {
        weigh(plan.weights[b], plan.firstBins[b]);
        System.arraycopy(odd, 0, bands[b], first, width);
      }
    }
  }

  private float[] sample(int n) {
    return work[plan.rowOf[n]];
  }

  /** A sample one hop on is the same row, a frame later. */
  private void gather(float[] samples, int from) {
    for (float[] row : work) {
      Arrays.fill(row, 0);
    }
    for (int n = 0; n < plan.window.length; n++) {
      int known = n < plan.hop ? 0 : width - 1;
      System.arraycopy(sample(Math.max(0, n - plan.hop)), 1, sample(n), 0, known);
      pick(samples, from + n, plan.hop, sample(n), known);
    }
  }

  private static void pick(float[] samples, int from, int hop, float[] row, int firstFrame) {
    for (int t = firstFrame; t < row.length; t++) {
      row[t] = samples[from + t * hop];
    }
  }

  /** Takes out the mean, then pre-emphasises and windows from the last sample to the first. */
  private void shape() {
    int length = plan.window.length;
    Arrays.fill(even, 0);
    Arrays.fill(odd, 0);
    addScaled(sample(length - 1), length % 2, even);
    for (int n = 0; n < length - length % 2; n++) {
      addScaled(sample(n), 1, n % 2 == 0 ? even : odd);
    }
    for (int t = 0; t < width; t++) {
      even[t] = (even[t] + odd[t]) / length;
    }
    for (int n = length - 1; n >= 0; n--) {
      emphasise(sample(n), sample(Math.max(0, n - 1)), even, -plan.preemphasis, plan.window[n]);
    }
  }

  private static void emphasise(
      float[] row, float[] previous, float[] mean, float emphasis, float weight) {
    for (int t = 0; t < row.length; t++) {
      row[t] = fma(previous[t] - mean[t], emphasis, row[t] - mean[t]) * weight;
    }
  }

  private void transform() {
    for (int i = 0; plan.firstSpan() == 2 && i < plan.points; i++) {
      int a = 2 * i - (i & 1);
      sumAndDifference(work[a], work[a + 2]);
    }
    for (int span = plan.firstSpan(); span < plan.points; span *= 4) {
      for (int i = 0; i < plan.points / 4; i++) {
        int j = i & (span - 1);
        quad(2 * (4 * i - 3 * j), 2 * span, j * 6 * (plan.points / (4 * span)));
      }
    }
  }

  /** Joins one point from each of four transforms. */
  private void quad(int a, int distance, int twiddle) {
    int b = a + distance;
    int c = b + distance;
    int d = c + distance;
    if (twiddle > 0) {
      turn(work[b], work[b + 1], plan.twiddles[twiddle + 2], plan.twiddles[twiddle + 3]);
      turn(work[c], work[c + 1], plan.twiddles[twiddle], plan.twiddles[twiddle + 1]);
      turn(work[d], work[d + 1], plan.twiddles[twiddle + 4], plan.twiddles[twiddle + 5]);
    }
    for (int part = 0; part < 2; part++) {
      sumAndDifference(work[a + part], work[b + part]);
      sumAndDifference(work[c + part], work[d + part]);
      sumAndDifference(work[a + part], work[c + part]);
    }
    // The other two outputs are b -/+ i d, which land in each other's rows.
    sumAndDifference(work[b], work[d + 1]);
    sumAndDifference(work[b + 1], work[d]);
    float[] bIm = work[d];
    work[d] = work[d + 1];
    work[d + 1] = work[b + 1];
    work[b + 1] = bIm;
  }

  /**
   * X[k] = E + w O and conj X[points - k] = E - w O, from the spectra of the even and the odd
   * samples. The power in a bin ends up in the real row of its point, or in {@link #even}.
   */
  private void split() {
    for (int k = 0; k <= plan.points / 2; k++) {
      int mirror = 2 * ((plan.points - k) % plan.points);
      float[] evenRe = work[2 * k];
      float[] oddRe = work[2 * k + 1];
      float[] oddIm = mirror == 2 * k ? evenRe.clone() : work[mirror];
      float[] evenIm = mirror == 2 * k ? oddRe.clone() : work[mirror + 1];
      sumAndDifference(evenRe, oddIm);
      sumAndDifference(oddRe, evenIm);
      // That left O's imaginary part negated, so the conjugate turn gives conj(w O).
      turn(oddRe, oddIm, plan.turns[2 * k], -plan.turns[2 * k + 1]);
      sumAndDifference(evenRe, oddRe);
      sumAndDifference(evenIm, oddIm);
      squares(evenRe, oddIm, evenRe);
      squares(oddRe, evenIm, power(plan.points - k));
    }
  }

  private float[] power(int bin) {
    return bin == plan.points ? even : work[2 * bin];
  }

  /** Leaves a band in {@link #odd}. */
  private void weigh(float[] weights, int firstBin) {
    Arrays.fill(odd, 0);
    for (int i = 0; i < weights.length; i++) {
      addScaled(power(firstBin + i), weights[i], odd);
    }
  }

  private static void sumAndDifference(float[] sums, float[] differences) {
    for (int t = 0; t < sums.length; t++) {
      float first = sums[t];
      float second = differences[t];
      sums[t] = first + second;
      differences[t] = first - second;
    }
  }

  private static void turn(float[] re, float[] im, float cos, float sin) {
    float negatedSin = -sin;
    for (int t = 0; t < re.length; t++) {
      float real = re[t];
      float imaginary = im[t];
      re[t] = fma(real, cos, imaginary * negatedSin);
      im[t] = fma(real, sin, imaginary * cos);
    }
  }

  private static void squares(float[] re, float[] im, float[] power) {
    for (int t = 0; t < power.length; t++) {
      power[t] = fma(re[t], re[t], im[t] * im[t]);
    }
  }

  private static void addScaled(float[] row, float scale, float[] sums) {
    for (int t = 0; t < sums.length; t++) {
      sums[t] = fma(row[t], scale, sums[t]);
    }
  }
}
