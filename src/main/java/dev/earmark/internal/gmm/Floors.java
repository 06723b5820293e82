package dev.earmark.internal.gmm;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import java.io.Serializable;
import java.util.Arrays;

/**
 * What keeps covariances wide, in shares of the data's variance in each dimension: a lower bound,
 * and perhaps a constant that re-estimation adds.
 */
public final class Floors implements Serializable {
  private static final long serialVersionUID = 1;

  /** Even with no floor, a variance this far below the data's is only rounding. */
  private static final double ROUNDING = 1e-14;

  /** Cholesky needs the smallest eigenvalue to stand clear of the rounding of the largest. */
  private static final double CONDITION = 1e-12;

  private final double[] variances;
  private final double share;
  private final double added;

  /** Floors at {@code share} of each of the data's variances. */
  public Floors(double[] variances, double share) {
    this(variances, share, 0);
  }

  /** The same, where each re-estimated covariance first gains {@code added} of them. */
  public Floors(double[] variances, double share, double added) {
    this.added = added;
    this.variances = variances.clone();
    this.share = Math.max(share, ROUNDING);
  }

  /** The share of the variance below which none may fall. */
  public double share() {
    return share;
  }

  /** The share of the variance that re-estimation adds. */
  public double added() {
    return added;
  }

  /** A fresh estimate, smoothed and then held to the floor. */
  double[] finish(Covariance type, double[] estimate) {
    double[] floors = of(type);
    double[] smoothed = estimate.clone();
    for (int d = 0; d < floors.length; d++) {
      smoothed[type.isMatrix() ? d * floors.length + d : d] += added / share * floors[d];
    }
    return apply(type, smoothed);
  }

  Floors times(double factor) {
    return new Floors(variances, share * factor);
  }

  /** The floor of each dimension. A spherical covariance takes their mean. */
  double[] of(Covariance type) {
    double mean = Probabilities.sum(variances) / variances.length;
    double[] floors = new double[variances.length];
    for (int d = 0; d < floors.length; d++) {
      floors[d] = share * (type == Covariance.SPHERICAL ? mean : variances[d]);
    }
    return floors;
  }

  /** The mixture with its covariances on or above the floor. */
  public Mixture apply(Mixture mixture) {
    double[][] raised = new double[mixture.components()][];
    Arrays.setAll(raised, k -> apply(mixture.type(), mixture.covariance(k)));
    return new Mixture(mixture.type(), mixture.weights(), mixture.means(), raised);
  }

  /** The most likely covariance within the floor, given the one that would be best without. */
  double[] apply(Covariance type, double[] covariance) {
    if (type.isMatrix()) {
      return applyToMatrix(covariance);
    }
    double[] raised = of(type);
    for (int d = 0; d < raised.length; d++) {
      raised[d] = Math.max(raised[d], covariance[d]);
    }
    return raised;
  }

  private double[] applyToMatrix(double[] covariance) {
    double trace = 0;
    for (int d = 0; d < variances.length; d++) {
      trace += covariance[d * variances.length + d] / variances[d];
    }
    double floor = Math.max(share, CONDITION * trace);
    if (Matrices.cholesky(Matrices.plusDiagonal(covariance, -floor, variances)) != null) {
      return covariance;
    }
    return scaled(Matrices.raiseEigenvalues(scaled(covariance, -0.5), floor), 0.5);
  }

  private double[] scaled(double[] matrix, double power) {
    int size = variances.length;
    double[] scales = Arrays.stream(variances).map(variance -> Math.pow(variance, power)).toArray();
    double[] scaled = new double[matrix.length];
    Arrays.setAll(scaled, i -> matrix[i] * (scales[i / size] * scales[i % size]));
    return scaled;
  }
}
