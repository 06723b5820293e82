package dev.earmark.internal.gmm;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import dev.earmark.gmm.Parameter;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Set;

/**
 * For each component of a mixture, the weighted sums of 1, x and x x' over frames. Frames are taken
 * relative to an origin near the data, so that a large offset costs no digits.
 */
public final class MixtureStatistics implements Serializable {
  private static final long serialVersionUID = 1;

  /** A component with less weight than this keeps its mean and covariance. */
  private static final double DEAD = 1e-20;

  private final double[] origin;

  /**
   * For each component: the occupancy, D sums, then D sums of squares or the lower triangle of the
   * products, row after row.
   */
  private final double[][] sums;

  MixtureStatistics(double[] origin, double[][] sums) {
    this.origin = origin;
    this.sums = sums;
  }

  /** Zeros for a diagonal mixture of frames that lie near 0. */
  public static MixtureStatistics diagonal(int components, int dimensions) {
    return new MixtureStatistics(
        new double[dimensions], new double[components][1 + 2 * dimensions]);
  }

  /** Gives one frame outright to one component of {@link #diagonal} statistics. */
  public void addFrame(int component, float[] frame) {
    double[] own = sums[component];
    own[0]++;
    for (int d = 0; d < origin.length; d++) {
      double value = frame[d];
      own[1 + d] += value;
      own[1 + origin.length + d] += value * value;
    }
  }

  /**
   * Adds to {@link #diagonal} statistics what a mixture would give in so many frames a component.
   */
  public void addPrior(Mixture prior, double framesEach) {
    double[] weights = prior.weights();
    for (int k = 0; k < sums.length; k++) {
      double frames = framesEach * Math.max(0.25, weights[k] * sums.length);
      double[] mean = prior.mean(k);
      sums[k][0] += frames;
      for (int d = 0; d < mean.length; d++) {
        sums[k][1 + d] += frames * mean[d];
        sums[k][1 + mean.length + d] += frames * (mean[d] * mean[d] + prior.variance(k, d));
      }
    }
  }

  /** The likelihood of the first component's frames under their own Gaussian, less a constant. */
  public double ownLogLikelihood(double[] leastVariances) {
    double[] own = sums[0];
    double product = 1;
    for (int d = 0; d < origin.length && own[0] > 0; d++) {
      double mean = own[1 + d] / own[0];
      product *= own[1 + origin.length + d] / own[0] - mean * mean + leastVariances[d];
    }
    return -0.5 * own[0] * Math.log(product);
  }

  /** Adds a multiple of other statistics with the same shape and origin. */
  public void add(double scale, MixtureStatistics other) {
    for (int k = 0; k < sums.length; k++) {
      Probabilities.addScaled(scale, other.sums[k], sums[k]);
    }
  }

  /** Zeros of the same shape. */
  public MixtureStatistics emptied() {
    return new MixtureStatistics(origin, new double[sums.length][sums[0].length]);
  }

  /** The expected number of frames in each component. */
  public double[] occupancies() {
    double[] occupancies = new double[sums.length];
    for (int k = 0; k < sums.length; k++) {
      occupancies[k] = sums[k][0];
    }
    return occupancies;
  }

  /** The weighted sum of {@code x - mean}. */
  double[] pull(int k, double[] mean) {
    double[] pull = new double[origin.length];
    for (int d = 0; d < pull.length; d++) {
      pull[d] = sums[k][1 + d] - sums[k][0] * (mean[d] - origin[d]);
    }
    return pull;
  }

  /** The weighted sum of {@code (x - mean) (x - mean)'}, in the layout of a covariance. */
  double[] scatter(int k, double[] mean, Covariance type) {
    int size = origin.length;
    double[] pull = pull(k, mean);
    double[] scatter = new double[type.isMatrix() ? size * size : size];
    int at = 1 + size;
    for (int d = 0; d < size; d++) {
      for (int e = type.isMatrix() ? 0 : d; e <= d; e++) {
        double value =
            sums[k][at++]
                - (mean[d] - origin[d]) * sums[k][1 + e]
                - pull[d] * (mean[e] - origin[e]);
        scatter[type.isMatrix() ? d * size + e : d] = value;
        scatter[type.isMatrix() ? e * size + d : d] = value;
      }
    }
    if (type == Covariance.SPHERICAL) {
      Arrays.fill(scatter, Probabilities.sum(scatter) / size);
    }
    return scatter;
  }

  /** The mixture that best explains these statistics, with covariances about its new means. */
  public Mixture reestimate(Mixture old, Floors floors, Set<Parameter> frozen) {
    double[] weights =
        frozen.contains(Parameter.WEIGHTS)
            ? old.weights()
            : Probabilities.estimate(occupancies(), old.weights());
    double[][] means = frozen.contains(Parameter.MEANS) ? old.means() : means(old, 0);
    double[][] covariances =
        frozen.contains(Parameter.COVARIANCES)
            ? old.covariances()
            : covariances(old, means, floors);
    return new Mixture(old.type(), weights, means, covariances);
  }

  /** The MAP estimate of the means, where the prior's count as this many frames each. */
  public Mixture adapt(Mixture prior, double priorFrames) {
    return new Mixture(
        prior.type(), prior.weights(), means(prior, priorFrames), prior.covariances());
  }

  private double[][] means(Mixture old, double priorFrames) {
    double[][] means = old.means().clone();
    for (int k = 0; k < means.length; k++) {
      if (sums[k][0] > DEAD) {
        means[k] = new double[origin.length];
        for (int d = 0; d < origin.length; d++) {
          double sum = sums[k][1 + d] + priorFrames * (old.mean(k, d) - origin[d]);
          means[k][d] = origin[d] + sum / (sums[k][0] + priorFrames);
        }
      }
    }
    return means;
  }

  private double[][] covariances(Mixture old, double[][] means, Floors floors) {
    double[][] covariances = old.covariances().clone();
    int sharing = old.type() == Covariance.TIED ? means.length : 1;
    for (int first = 0; first < means.length; first += sharing) {
      double occupancy =
          Probabilities.sum(Arrays.copyOfRange(occupancies(), first, first + sharing));
      if (occupancy > DEAD) {
        double[] covariance = new double[covariances[first].length];
        for (int k = first; k < first + sharing; k++) {
          Probabilities.addScaled(1 / occupancy, scatter(k, means[k], old.type()), covariance);
        }
        Arrays.fill(covariances, first, first + sharing, floors.finish(old.type(), covariance));
      }
    }
    return covariances;
  }
}
