package dev.earmark.internal.screen;

import dev.earmark.math.Frames;
import java.util.Arrays;
import java.util.List;

/**
 * Describes how frames sit in a model: their likelihood, which Gaussians they use and for how long,
 * and how far they pull the means. Neighbouring frames say much the same, so it looks at one in
 * seven, and gives each to its likeliest Gaussian.
 */
final class ModelUse {
  private static final int STRIDE = 7;

  /** The Gaussians of a larger model share these counts. */
  private static final int MOST_COUNTS = 64;

  /** A frame is taken to lie at most so many deviations out, which keeps every sum finite. */
  private static final double FARTHEST = 1e6;

  private final Gaussians gaussians;
  private final int excerptFrames;
  private final Excerpts excerpts = new Excerpts();

  /** The frames that are not yet described, one in seven, and how many they stand for. */
  private final double[][] held;

  private int heldCount;
  private int heldFrames;
  private long key;

  ModelUse(Gaussians gaussians, int excerptFrames) {
    this.gaussians = gaussians;
    this.excerptFrames = excerptFrames;

    held = new double[gaussians.dimensions][Excerpts.longest(excerptFrames) / STRIDE + 2];
  }

  void add(Frames block) {
    int from = 0;
    while (from < block.count()) {
      int count = Math.min(block.count() - from, Excerpts.longest(excerptFrames) - heldFrames);
      int first = heldCount * STRIDE - heldFrames;
      int taken = Math.max(0, (count - first + STRIDE - 1) / STRIDE);
      for (int d = 0; d < held.length; d++) {
        pick(block, d, from + first, taken);
      }
      heldCount += taken;
      heldFrames += count;
      from += count;
      if (heldFrames == Excerpts.longest(excerptFrames)) {
        describeFirst(excerptFrames);
      }
    }
  }

  private void pick(Frames block, int dimension, int from, int count) {
    double[] column = held[dimension];
    for (int i = 0; i < count; i++) {
      column[heldCount + i] = block.get(from + i * STRIDE, dimension);
    }
  }

  /** A hash of the frames that were looked at, short enough for any reader of JSON. */
  long key() {
    return key >>> 16;
  }

  List<Traits> finish() {
    describeFirst(heldFrames);
    return excerpts.finish();
  }

  private void describeFirst(int frames) {
    int count = Math.min(heldCount, (frames + STRIDE - 1) / STRIDE);
    Traits traits = Traits.blank(frames, frames);
    int[] best = choose(count, traits);
    double[][] sums = new double[4][held.length];
    for (int d = 0; d < held.length; d++) {
      measure(d, best, sums);
      System.arraycopy(held[d], count, held[d], 0, heldCount - count);
    }
    traits.put(Aspect.PULL, sums[0]);
    traits.put(Aspect.SCATTER, Maths.logs(sums[1], 0.01));
    traits.put(Aspect.MEANS, sums[2]);
    traits.put(Aspect.VARIANCES, Maths.logs(sums[3], 0.001));
    excerpts.add(traits);
    heldCount -= count;
    heldFrames -= frames;
  }

  /** The likeliest Gaussian of each frame. */
  private int[] choose(int count, Traits traits) {
    double[][] logDensities = gaussians.densities.score(Frames.ofColumns(held, count));
    int[] best = new int[count];
    double[] highest = new double[count];
    Arrays.fill(highest, -FARTHEST * FARTHEST);
    for (int g = 0; g < gaussians.count(); g++) {
      compete(g, logDensities[g], gaussians.logWeights[g], highest, best);
    }
    double[] occupancy = new double[Math.min(MOST_COUNTS, gaussians.count())];
    double sum = 0;
    double changes = 0;
    for (int t = 0; t < count; t++) {
      sum += highest[t];
      key =
          (Long.rotateLeft(key, 29) + Double.doubleToLongBits(held[t % held.length][t]))
                  * 0x9e3779b97f4a7c15L
              + 1;
      occupancy[best[t] % occupancy.length]++;
      changes += t > 0 && gaussians.states[best[t]] != gaussians.states[best[t - 1]] ? 1 : 0;
    }
    for (int g = 0; g < occupancy.length; g++) {
      occupancy[g] = Math.sqrt(occupancy[g] / count);
    }
    traits.put(Aspect.LIKELIHOOD, bounded(sum / count / gaussians.dimensions));
    traits.put(Aspect.OCCUPANCY, occupancy);
    traits.put(Aspect.DWELL, Math.sqrt(changes / count));
    return best;
  }

  private static void compete(
      int gaussian, double[] logDensities, double logWeight, double[] highest, int[] best) {
    for (int t = 0; t < best.length; t++) {
      double term = logDensities[t] + logWeight;
      if (term > highest[t]) {
        highest[t] = term;
        best[t] = gaussian;
      }
    }
  }

  /** Sets the mean and variance of one dimension, around the chosen Gaussians and over all. */
  private void measure(int d, int[] best, double[][] sums) {
    double[] column = held[d];
    double scale = 1 / gaussians.spread[d];
    double pull = 0;
    double scatter = 0;
    double sum = 0;
    double squares = 0;
    for (int t = 0; t < best.length; t++) {
      double residual = (column[t] - gaussians.means[best[t]][d]) * gaussians.scales[best[t]][d];
      double value = (column[t] - gaussians.centre[d]) * scale;
      pull += residual;
      scatter += residual * residual;
      sum += value;
      squares += value * value;
    }
    double mean = sum / best.length;
    sums[0][d] = bounded(pull / best.length);
    sums[1][d] = bounded(scatter / best.length);
    sums[2][d] = bounded(mean);
    sums[3][d] = bounded(squares / best.length - mean * mean);
  }

  private static double bounded(double value) {
    return Math.abs(value) < FARTHEST ? value : Math.copySign(FARTHEST, value);
  }
}
