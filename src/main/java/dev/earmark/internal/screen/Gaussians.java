package dev.earmark.internal.screen;

import dev.earmark.gmm.Mixture;
import dev.earmark.internal.gmm.Densities;
import java.util.ArrayList;
import java.util.List;

/** The Gaussians of all a model's states, one by one. Threads may share them. */
public final class Gaussians {
  final Densities densities;
  final int dimensions;

  /** The log of each one's weight within its state, and that state. */
  final double[] logWeights;

  final int[] states;
  final double[][] means;

  /** The reciprocals of the standard deviations. */
  final double[][] scales;

  /** The mean and the standard deviation of all of them together. */
  final double[] centre;

  final double[] spread;

  /** Takes apart the mixture of each state. */
  public Gaussians(List<Mixture> mixtures) {
    dimensions = mixtures.get(0).dimensions();
    int count = 0;
    for (Mixture mixture : mixtures) {
      count += mixture.components();
    }
    logWeights = new double[count];
    states = new int[count];
    means = new double[count][];
    scales = new double[count][dimensions];
    centre = new double[dimensions];
    spread = new double[dimensions];
    List<Mixture> singles = new ArrayList<>();
    for (int state = 0; state < mixtures.size(); state++) {
      Mixture mixture = mixtures.get(state);
      for (int k = 0; k < mixture.components(); k++) {
        int g = singles.size();
        states[g] = state;
        logWeights[g] = Math.log(mixture.weights()[k]);
        means[g] = mixture.mean(k);
        for (int d = 0; d < dimensions; d++) {
          scales[g][d] = 1 / Math.sqrt(mixture.variance(k, d));
          centre[d] += means[g][d] / count;
        }
        singles.add(
            new Mixture(
                mixture.type(),
                new double[] {1},
                new double[][] {means[g]},
                new double[][] {mixture.covariance(k)}));
      }
    }
    densities = new Densities(singles);
    for (int d = 0; d < dimensions; d++) {
      double variance = 0;
      for (int g = 0; g < count; g++) {
        double offset = means[g][d] - centre[d];
        variance += offset * offset + 1 / (scales[g][d] * scales[g][d]);
      }
      spread[d] = Math.sqrt(variance / count);
    }
  }

  int count() {
    return states.length;
  }
}
