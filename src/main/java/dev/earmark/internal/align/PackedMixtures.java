package dev.earmark.internal.align;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import dev.earmark.internal.gmm.Probabilities;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.List;

/**
 * Mixtures as a model's file holds them: for each Gaussian, its weight, means and variances in
 * floats. A mixture is unpacked when it is asked for, so a short job pays only for the states it
 * uses.
 */
public final class PackedMixtures extends AbstractList<Mixture> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int SIZE = Observations.DIMENSIONS;
  private static final int EACH = 1 + 2 * SIZE;

  private final List<float[]> packed;

  /** Checks and wraps the arrays, which must not change afterwards. */
  public PackedMixtures(List<float[]> packed) {
    this.packed = List.copyOf(packed);
    for (float[] values : packed) {
      InputException.require(
          values.length > 0 && values.length % EACH == 0, "a mixture is cut short");
      for (int at = 0; at < values.length; at += EACH) {
        InputException.require(isValid(values, at), "a mixture has a value out of range");
      }
    }
  }

  private static boolean isValid(float[] values, int at) {
    boolean valid = values[at] > 0 && values[at] <= 1;
    for (int d = at + 1; d <= at + SIZE; d++) {
      valid &= Math.abs(values[d]) < 1e4 && values[d + SIZE] > 1e-6 && values[d + SIZE] < 1e6;
    }
    return valid;
  }

  /** One mixture's values. */
  private static float[] pack(Mixture mixture) {
    float[] values = new float[EACH * mixture.components()];
    double[] weights = mixture.weights();
    for (int k = 0; k < weights.length; k++) {
      double[] mean = mixture.mean(k);
      values[k * EACH] = (float) weights[k];
      for (int d = 0; d < SIZE; d++) {
        values[k * EACH + 1 + d] = (float) mean[d];
        values[k * EACH + 1 + SIZE + d] = (float) mixture.variance(k, d);
      }
    }
    return values;
  }

  /** The same mixtures in the precision of a file. */
  static PackedMixtures of(List<Mixture> mixtures) {
    return mixtures instanceof PackedMixtures own
        ? own
        : new PackedMixtures(mixtures.stream().map(PackedMixtures::pack).toList());
  }

  /** The values of one mixture, which must not be changed. */
  public float[] values(int row) {
    return packed.get(row);
  }

  @Override
  public Mixture get(int row) {
    float[] values = packed.get(row);
    double[] weights = new double[values.length / EACH];
    double[][] means = new double[weights.length][SIZE];
    double[][] variances = new double[weights.length][SIZE];
    for (int k = 0; k < weights.length; k++) {
      weights[k] = values[k * EACH];
      for (int d = 0; d < SIZE; d++) {
        means[k][d] = values[k * EACH + 1 + d];
        variances[k][d] = values[k * EACH + 1 + SIZE + d];
      }
    }
    return new Mixture(
        Covariance.DIAGONAL, Probabilities.estimate(weights, weights), means, variances);
  }

  @Override
  public int size() {
    return packed.size();
  }

  int gaussians() {
    return packed.stream().mapToInt(values -> values.length / EACH).sum();
  }

  /** For each Gaussian of a mixture, what its log density takes of each of a frame's terms. */
  float[][] weights(int row) {
    float[] values = packed.get(row);
    float[][] weights = new float[values.length / EACH][Observations.TERMS];
    for (int k = 0; k < weights.length; k++) {
      double squares = 0;
      double volume = 1;
      for (int d = 1; d <= SIZE; d++) {
        float mean = values[k * EACH + d];
        float variance = values[k * EACH + SIZE + d];
        weights[k][d] = mean / variance;
        weights[k][SIZE + d] = -0.5f / variance;
        squares += mean * weights[k][d];
        volume *= 2 * Math.PI * variance;
      }
      weights[k][0] = (float) (Math.log(values[k * EACH]) - 0.5 * (squares + Math.log(volume)));
    }
    return weights;
  }
}
