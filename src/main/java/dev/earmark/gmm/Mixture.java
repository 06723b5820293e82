package dev.earmark.gmm;

import static dev.earmark.math.InputException.require;

import dev.earmark.internal.gmm.Matrices;
import dev.earmark.internal.gmm.Probabilities;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Random;

/** The Gaussian mixture of one state. Immutable, and valid once made. */
public final class Mixture implements Serializable {
  private static final long serialVersionUID = 1;

  private final Covariance type;
  private final double[] weights;
  private final double[][] means;
  private final double[][] covariances;

  /** For each component, one over each deviation, or the inverse of the Cholesky factor. */
  private final double[][] whiteners;

  /** For each component, the log of its weight times its density at its mean. */
  private final double[] logPeaks;

  /**
   * Checks and wraps the arrays, which must not change afterwards.
   *
   * @param covariances for each component, D variances, or a matrix row after row. Spherical and
   *     tied covariances repeat their values.
   */
  public Mixture(Covariance type, double[] weights, double[][] means, double[][] covariances) {
    this.type = type;
    this.weights = weights;
    this.means = means;
    this.covariances = covariances;
    int components = Limits.within("components", weights.length, 1, Limits.COMPONENTS);
    Probabilities.check("weights", weights, components);
    require(
        means.length == components,
        "means has %d components, but weights has %d",
        means.length,
        components);
    require(
        covariances.length == components,
        "covariances has %d components, but weights has %d",
        covariances.length,
        components);
    Limits.within(
        "dimensions",
        dimensions(),
        1,
        type.isMatrix() ? Limits.FULL_DIMENSIONS : Limits.DIMENSIONS);
    whiteners = new double[components][];
    logPeaks = new double[components];
    for (int k = 0; k < components; k++) {
      checkMean(means[k]);
      whiteners[k] = type == Covariance.TIED && k > 0 ? whiteners[0] : whiten(covariances[k]);
      logPeaks[k] = Math.log(weights[k]) - 0.5 * dimensions() * Math.log(2 * Math.PI);
      for (int d = 0; d < dimensions(); d++) {
        logPeaks[k] += Math.log(whiteners[k][diagonal(d)]);
      }
    }
  }

  private void checkMean(double[] mean) {
    require(
        mean.length == dimensions(),
        "means has rows of %d and of %d values",
        dimensions(),
        mean.length);
    for (double value : mean) {
      if (!(Math.abs(value) <= 100 * Limits.MAGNITUDE)) {
        throw InputException.of("means holds %s; values must be finite and within 1e100", value);
      }
    }
  }

  private double[] whiten(double[] covariance) {
    int size = dimensions();
    require(
        covariance.length == diagonal(size - 1) + 1,
        "covariances does not fit means of %d dimensions",
        size);
    double[] scales = new double[size];
    for (int d = 0; d < size; d++) {
      double variance = covariance[diagonal(d)];
      if (!(variance > 0 && Double.isFinite(variance))) {
        throw InputException.of("covariances holds the variance %s; it must be positive", variance);
      }
      scales[d] = 1 / Math.sqrt(variance);
    }
    if (!type.isMatrix()) {
      return scales;
    }
    for (int d = 0; d < size; d++) {
      for (int e = 0; e < d; e++) {
        double gap = Math.abs(covariance[d * size + e] - covariance[e * size + d]);
        require(
            gap * scales[d] * scales[e] <= 1e-6,
            "covariances holds a matrix that is not symmetric");
      }
    }
    double[] lower = Matrices.cholesky(covariance);
    if (lower == null) {
      throw InputException.of("covariances holds a matrix that is not positive definite");
    }
    return Matrices.invertLower(lower);
  }

  /** The index of a dimension's variance in a covariance. */
  public int diagonal(int d) {
    return type.isMatrix() ? d * dimensions() + d : d;
  }

  /** The shape of the covariances. */
  public Covariance type() {
    return type;
  }

  /** The number of Gaussians. */
  public int components() {
    return weights.length;
  }

  /** The number of values in a frame. */
  public int dimensions() {
    return means[0].length;
  }

  /** A copy of the weights. */
  public double[] weights() {
    return weights.clone();
  }

  /** A copy of one component's mean. */
  public double[] mean(int component) {
    return means[component].clone();
  }

  /** One component's mean in one dimension. */
  public double mean(int component, int dimension) {
    return means[component][dimension];
  }

  /** A copy of the means, {@code [component][dimension]}. */
  public double[][] means() {
    return Arrays.stream(means).map(double[]::clone).toArray(double[][]::new);
  }

  /** A copy of the covariances, in the layout that the constructor takes. */
  public double[][] covariances() {
    return Arrays.stream(covariances).map(double[]::clone).toArray(double[][]::new);
  }

  /** A copy of one over each of a component's deviations, or of its inverse Cholesky factor. */
  public double[] whitener(int component) {
    return whiteners[component].clone();
  }

  /** For each component, the log of its weight times its density at its mean. */
  public double[] logPeaks() {
    return logPeaks.clone();
  }

  /** A copy of one component's covariance, in the layout that the constructor takes. */
  public double[] covariance(int component) {
    return covariances[component].clone();
  }

  /** One component's variance in one dimension. */
  public double variance(int component, int dimension) {
    return covariances[component][diagonal(dimension)];
  }

  /** The number of free parameters. */
  public long parameters() {
    long free = Arrays.stream(weights).filter(weight -> weight > 0).count() - 1;
    return free + (long) components() * dimensions() + type.parameters(components(), dimensions());
  }

  /** Draws one frame. */
  public double[] sample(Random random) {
    int k = Probabilities.draw(weights, random);
    double[] frame = new double[dimensions()];
    // Solves whitener * frame = noise by forward substitution.
    for (int d = 0; d < frame.length; d++) {
      double rest = random.nextGaussian();
      for (int e = 0; type.isMatrix() && e < d; e++) {
        rest -= whiteners[k][d * frame.length + e] * frame[e];
      }
      frame[d] = rest / whiteners[k][diagonal(d)];
    }
    Probabilities.addScaled(1, means[k], frame);
    return frame;
  }

  /** Equally likely components at these means, each with this mixture's first covariance. */
  public Mixture around(double[][] centres) {
    double[][] shared = new double[centres.length][];
    Arrays.fill(shared, covariances[0]);
    return new Mixture(type, Probabilities.uniform(centres.length), centres, shared);
  }

  /** This mixture with its heaviest components split in two until there are this many. */
  public Mixture grownTo(int components, Random random) {
    // In few dimensions, means that start close take EM many updates to part.
    double deviations = Math.max(0.2, Math.min(0.8, 1.2 / Math.sqrt(dimensions())));
    double[] grownWeights = Arrays.copyOf(weights, components);
    double[][] grownMeans = Arrays.copyOf(means, components);
    double[][] grownCovariances = Arrays.copyOf(covariances, components);
    for (int added = components(); added < components; added++) {
      int heaviest = 0;
      for (int k = 1; k < added; k++) {
        heaviest = grownWeights[k] > grownWeights[heaviest] ? k : heaviest;
      }
      grownWeights[heaviest] /= 2;
      grownWeights[added] = grownWeights[heaviest];
      grownCovariances[added] = grownCovariances[heaviest];
      grownMeans[heaviest] = grownMeans[heaviest].clone();
      grownMeans[added] = grownMeans[heaviest].clone();
      for (int d = 0; d < dimensions(); d++) {
        double shift = Math.sqrt(grownCovariances[added][diagonal(d)]) * deviations;
        shift = random.nextBoolean() ? shift : -shift;
        grownMeans[heaviest][d] -= shift;
        grownMeans[added][d] += shift;
      }
    }
    return new Mixture(type, grownWeights, grownMeans, grownCovariances);
  }
}
