package dev.earmark.internal.kernel;

import java.util.Arrays;

/**
 * For each of a block of frames, the largest of several weighted sums of its terms, and which one
 * that is: the best Gaussian of a mixture. Arrays are flat, so that a call needs little setting up.
 */
public final class BestProducts {
  /** The number of frames in a block. */
  public static final int BLOCK = 32;

  /** Sums are worked out this many at a time. */
  static final int GROUP = 4;

  private static final VectorGate GATE = new VectorGate(10_000_000, VectorGate.Job.LARGE);

  private BestProducts() {}

  /**
   * Lays {@code weights[sum][term]} out by group, term and sum. The last sum fills its group up.
   */
  public static float[] interleave(float[][] weights) {
    int terms = weights[0].length;
    int sums = (weights.length + GROUP - 1) / GROUP * GROUP;
    float[] flat = new float[sums * terms];
    for (int sum = 0; sum < sums; sum++) {
      float[] own = weights[Math.min(sum, weights.length - 1)];
      for (int term = 0; term < terms; term++) {
        flat[(sum / GROUP * terms + term) * GROUP + sum % GROUP] = own[term];
      }
    }
    return flat;
  }

  /**
   * Each frame's largest sum, followed by the number of the first sum that reaches it.
   *
   * @param weights from {@link #interleave}
   * @param terms term after term, each with a value for every frame of the block
   */
  public static float[] best(float[] weights, float[] terms) {
    float[] best = new float[2 * BLOCK];
    Arrays.fill(best, 0, BLOCK, Float.NEGATIVE_INFINITY);
    if (GATE.admits((long) weights.length * BLOCK)) {
      VectorBestProducts.best(weights, terms, best);
    } else {
      plain(weights, terms, best);
    }
    return best;
  }

  static void plain(float[] weights, float[] terms, float[] best) {
    int count = terms.length / BLOCK;
    float[] sums = new float[BLOCK];
    for (int sum = 0; sum < weights.length / count; sum++) {
      Arrays.fill(sums, 0);
      for (int term = 0; term < count; term++) {
        float weight = weights[(sum / GROUP * count + term) * GROUP + sum % GROUP];
        addScaled(weight, terms, term * BLOCK, sums);
      }
      for (int t = 0; t < BLOCK; t++) {
        if (sums[t] > best[t]) {
          best[t] = sums[t];
          best[BLOCK + t] = sum;
        }
      }
    }
  }

  private static void addScaled(float weight, float[] terms, int from, float[] sums) {
    for (int t = 0; t < BLOCK; t++) {
      sums[t] = Hardware.fma(weight, terms[from + t], sums[t]);
    }
  }
}
