package dev.earmark.internal.gmm;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import dev.earmark.math.Frames;
import java.io.Serializable;

/**
 * The mean and spread of each dimension. Exact for a constant column, however large its value.
 *
 * @param squares the summed squared distances from the mean
 */
public record Moments(long count, double[] means, double[] squares) implements Serializable {
  private static final int BLOCK = 4096;

  /** The moments of some frames. */
  public static Moments of(Frames frames) {
    double[] column = new double[Math.min(BLOCK, frames.count())];
    Moments all = block(frames, 0, column);
    for (int from = BLOCK; from < frames.count(); from += BLOCK) {
      all = all.merge(block(frames, from, column));
    }
    return all;
  }

  private static Moments block(Frames frames, int from, double[] column) {
    int count = Math.min(BLOCK, frames.count() - from);
    var block =
        new Moments(count, new double[frames.dimensions()], new double[frames.dimensions()]);
    for (int d = 0; d < frames.dimensions(); d++) {
      frames.copyColumn(d, from, count, column, 0);
      block.measure(d, column, count);
    }
    return block;
  }

  private void measure(int d, double[] column, int length) {
    double sum = 0;
    double square = 0;
    for (int t = 0; t < length; t++) {
      double offset = column[t] - column[0];
      sum += offset;
      square += offset * offset;
    }
    means[d] = column[0] + sum / length;
    squares[d] = Math.max(0, square - sum * (sum / length));
  }

  /** The moments of both sets of frames together. */
  public Moments merge(Moments other) {
    var both = new Moments(count + other.count, means.clone(), squares.clone());
    double share = (double) other.count / both.count;
    for (int d = 0; d < means.length; d++) {
      double gap = other.means[d] - means[d];
      both.means[d] += gap * share;
      both.squares[d] += other.squares[d] + gap * gap * share * count;
    }
    return both;
  }

  /** One Gaussian with these means and variances. */
  public Mixture gaussian(Covariance type) {
    double[] spread = new Floors(variances(), 1).of(type);
    if (type.isMatrix()) {
      spread = Matrices.plusDiagonal(new double[spread.length * spread.length], 1, spread);
    }
    return new Mixture(type, new double[] {1}, new double[][] {means}, new double[][] {spread});
  }

  /** The variance of each dimension, or 1 where it is constant. */
  public double[] variances() {
    double[] variances = new double[means.length];
    for (int d = 0; d < variances.length; d++) {
      variances[d] = squares[d] / count > 1e-200 ? squares[d] / count : 1;
    }
    return variances;
  }
}
