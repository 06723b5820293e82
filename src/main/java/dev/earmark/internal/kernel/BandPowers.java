package dev.earmark.internal.kernel;

/**
 * The power of overlapping frames in weighted bands of their spectrum. Each frame loses its mean,
 * is pre-emphasised, windowed, padded to a power of two and transformed.
 *
 * <p>A real transform of n points is a complex one of n / 2, whose values lie in pairs of rows of
 * the work array. Frames lie along the rows, so both twins transform many at once.
 */
public final class BandPowers {

  private static final VectorGate GATE = new VectorGate(400_000_000, VectorGate.Job.LARGE);

  final float[] window;
  final int hop;
  final float preemphasis;
  final int[] firstBins;
  final float[][] weights;

  /** The number of complex points. */
  final int points;

  /** The work row of each sample of a padded frame: bit-reversed by pairs. */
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
    rowOf = new int[2 * points];
    for (int n = 0; n < window.length; n++) {
      // Splitting the complex transform doubles every value; the window halves it beforehand.
      this.window[n] = window[n] / 2;
    }
    for (int n = 0; n < rowOf.length; n++) {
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
    new PlainBandPowers(this, frames).apply(samples, frames, bands);
  }

  /** The size of the transforms that the first radix-4 pass joins. */
  int firstSpan() {
    return 1 + Integer.numberOfTrailingZeros(points) % 2;
  }
}
