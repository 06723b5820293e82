package dev.earmark.internal.gmm;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import dev.earmark.gmm.Parameter;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;

/**
 * Unconstrained coordinates for the mixtures around a base, in which every point is a valid model
 * and zero is the base. They are in units of the base's own spread, so that a narrow component is
 * as easy to move as a wide one.
 *
 * <pre>
 * weights    = softmax(log base + w)
 * mean       = base + R m
 * covariance = floor + (E M) (E M)'
 * </pre>
 *
 * R and E are the Cholesky factors of the base's covariance and of its excess over the floor. M is
 * lower triangular with exponentials on its diagonal, and just that diagonal for variances.
 */
public final class MixtureSpace {
  /** A base on the floor starts this share of it above, where its gradient has not vanished. */
  private static final double LEEWAY = 1e-3;

  private final Mixture base;
  private final Set<Parameter> frozen;
  private final double[] floors;
  private final double[][] roots;
  private final double[][] excessRoots;
  private final int dimensions;
  private final boolean matrix;

  /** The coordinates of one covariance. */
  private final int covarianceSize;

  /** The space around a mixture. Its frozen parts do not move. */
  public MixtureSpace(Mixture base, Floors floors, Set<Parameter> frozen) {
    this.base = base;
    this.frozen = frozen;
    this.floors = floors.of(base.type());
    dimensions = base.dimensions();
    matrix = base.type().isMatrix();
    covarianceSize = (int) base.type().parameters(1, dimensions);
    roots = new double[base.components()][];
    excessRoots = new double[base.components()][];
    Floors raised = floors.times(1 + LEEWAY);
    for (int k = 0; k < roots.length; k++) {
      roots[k] = root(base.covariance(k));
      excessRoots[k] = root(plusFloor(raised.apply(base.type(), base.covariance(k)), -1));
    }
  }

  private double[] root(double[] covariance) {
    if (!matrix) {
      return Arrays.stream(covariance).map(Math::sqrt).toArray();
    }
    // An excess may be singular to rounding, which a nudge of its diagonal cures.
    double[] diagonal = new double[dimensions];
    Arrays.setAll(diagonal, d -> covariance[base.diagonal(d)]);
    return Objects.requireNonNull(
        Matrices.cholesky(Matrices.plusDiagonal(covariance, 1e-11, diagonal)));
  }

  private double[] plusFloor(double[] covariance, double sign) {
    double[] sum = covariance.clone();
    for (int d = 0; d < dimensions; d++) {
      sum[base.diagonal(d)] += sign * floors[d];
    }
    return sum;
  }

  /** The number of coordinates: weights, then means, then covariances. */
  public int size() {
    return covarianceAt(0, base.components() - 1) + covarianceSize;
  }

  private int meanAt(int at, int k) {
    return at + base.components() + k * dimensions;
  }

  private int covarianceAt(int at, int k) {
    return meanAt(at, base.components())
        + (base.type() == Covariance.TIED ? 0 : k * covarianceSize);
  }

  /** The mixture at the coordinates from {@code point[at]}. */
  public Mixture at(double[] point, int at) {
    double[] weights =
        frozen.contains(Parameter.WEIGHTS)
            ? base.weights()
            : Probabilities.tilted(base.weights(), point, at);
    double[][] means = new double[base.components()][];
    double[][] covariances = base.covariances().clone();
    for (int k = 0; k < means.length; k++) {
      means[k] =
          apply(roots[k], false, Arrays.copyOfRange(point, meanAt(at, k), meanAt(at, k + 1)));
      Probabilities.addScaled(1, base.mean(k), means[k]);
      if (!frozen.contains(Parameter.COVARIANCES)) {
        double[] factor = factor(k, point, at);
        covariances[k] =
            plusFloor(matrix ? Matrices.timesOwnTranspose(factor) : times(factor, factor), 1);
      }
    }
    return new Mixture(base.type(), weights, means, covariances);
  }

  /** E M. */
  private double[] factor(int k, double[] point, int at) {
    double[] shape = new double[excessRoots[k].length];
    int next = covarianceAt(at, k);
    for (int d = 0; d < dimensions; d++) {
      for (int e = 0; e < d && matrix; e++) {
        shape[d * dimensions + e] = point[next++];
      }
      shape[base.diagonal(d)] =
          Math.exp(point[base.type() == Covariance.SPHERICAL ? next : next++]);
    }
    return times(excessRoots[k], shape);
  }

  /** Adds the gradient of the log-likelihood, given the statistics of the mixture at the point. */
  public void addGradient(
      Mixture mixture, MixtureStatistics statistics, double[] point, int at, double[] gradient) {
    double[] occupancies = statistics.occupancies();
    if (!frozen.contains(Parameter.WEIGHTS)) {
      Probabilities.gradient(occupancies, mixture.weights(), gradient, at);
    }
    for (int k = 0; k < occupancies.length; k++) {
      double[] precision = transposeTimes(mixture.whitener(k), mixture.whitener(k));
      if (!frozen.contains(Parameter.MEANS)) {
        double[] slope = apply(precision, false, statistics.pull(k, mixture.mean(k)));
        System.arraycopy(apply(roots[k], true, slope), 0, gradient, meanAt(at, k), dimensions);
      }
      if (!frozen.contains(Parameter.COVARIANCES)) {
        // The slope for M is E' P (scatter - n covariance) P E M.
        double[] surplus = statistics.scatter(k, mixture.mean(k), base.type());
        Probabilities.addScaled(-occupancies[k], mixture.covariance(k), surplus);
        double[] right = times(surplus, times(precision, factor(k, point, at)));
        double[] slope = transposeTimes(times(precision, excessRoots[k]), right);
        addShapeSlope(slope, point, covarianceAt(at, k), gradient);
      }
    }
  }

  private void addShapeSlope(double[] slope, double[] point, int first, double[] gradient) {
    int next = first;
    for (int d = 0; d < dimensions; d++) {
      for (int e = 0; e < d && matrix; e++) {
        gradient[next++] += slope[d * dimensions + e];
      }
      int own = base.type() == Covariance.SPHERICAL ? next : next++;
      gradient[own] += slope[base.diagonal(d)] * Math.exp(point[own]);
    }
  }

  private double[] times(double[] a, double[] b) {
    if (matrix) {
      return Matrices.times(a, b);
    }
    double[] product = new double[dimensions];
    for (int d = 0; d < dimensions; d++) {
      product[d] = a[d] * b[d];
    }
    return product;
  }

  private double[] transposeTimes(double[] a, double[] b) {
    return matrix ? Matrices.transposeTimes(a, b) : times(a, b);
  }

  private double[] apply(double[] a, boolean transposed, double[] x) {
    return matrix ? Matrices.apply(a, transposed, x) : times(a, x);
  }
}
