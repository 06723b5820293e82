package dev.earmark.internal.align;

import dev.earmark.gmm.Mixture;
import dev.earmark.internal.gmm.Floors;
import dev.earmark.internal.gmm.MixtureStatistics;
import dev.earmark.internal.gmm.Probabilities;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleToIntFunction;
import org.jspecify.annotations.Nullable;

/** The frames that paths gave to each row of some {@link PhoneHmms}. They add up. */
final class RowStatistics implements Serializable {
  private static final long serialVersionUID = 1;

  /** One in so many frames of speech also goes to the row for any speech. */
  private static final int SPEECH_STRIDE = 16;

  /** Pauses hold every kind of background, so they get this many times the Gaussians. */
  private static final int PAUSE_VARIETY = 4;

  private static final double PRIOR_VISITS = 5;

  private final @Nullable MixtureStatistics[] mixtures;
  private final double[] frames;
  private final double[] visits;

  RowStatistics(int rows) {
    mixtures = new MixtureStatistics[rows];
    frames = new double[rows];
    visits = new double[rows];
  }

  /** Gives a step's frames to a row, each to its best Gaussian. */
  void add(Step step, int row, StateScores scores) {
    float[] values = new float[Observations.DIMENSIONS];
    visits[row]++;
    for (int t = step.start(); t < step.end(); t++) {
      scores.observations.adapted(t, values);
      add(row, t, values, scores);
      if (row >= PhoneHmms.FIRST_PHONE_ROW && t % SPEECH_STRIDE == 0) {
        add(PhoneHmms.SPEECH_ROW, t, values, scores);
        visits[PhoneHmms.SPEECH_ROW] += 1.0 / step.frames();
      }
    }
  }

  private void add(int row, int frame, float[] values, StateScores scores) {
    int components = scores.hmms.weights(row).length;
    MixtureStatistics own = mixtures[row];
    if (own == null) {
      own = MixtureStatistics.diagonal(components, values.length);
      mixtures[row] = own;
    }
    own.addFrame(components == 1 ? 0 : scores.bestGaussian(row, frame), values);
    frames[row]++;
  }

  /** Adds others to these. The others are spent. */
  void merge(RowStatistics other) {
    for (int row = 0; row < frames.length; row++) {
      MixtureStatistics own = mixtures[row];
      MixtureStatistics added = other.mixtures[row];
      if (own == null) {
        mixtures[row] = added;
      } else if (added != null) {
        own.add(1, added);
      }
    }
    Probabilities.addScaled(1, other.frames, frames);
    Probabilities.addScaled(1, other.visits, visits);
  }

  /**
   * New HMMs, to which each Gaussian of the prior adds so many frames. These statistics are spent.
   *
   * @param gaussians how many a row with so many frames deserves; it gains at most as many as it
   *     has
   */
  PhoneHmms reestimate(
      PhoneHmms prior, double priorFrames, Floors floors, DoubleToIntFunction gaussians) {
    double[] stays = new double[frames.length];
    List<Mixture> fitted = new ArrayList<>();
    for (int row = 0; row < frames.length; row++) {
      double length =
          (frames[row] + PRIOR_VISITS / (1 - prior.stay(row))) / (visits[row] + PRIOR_VISITS);
      stays[row] = Math.max(0.1, Math.min(0.95, 1 - 1 / length));
      Mixture mixture = prior.mixtures().get(row);
      MixtureStatistics own = mixtures[row];
      if (own != null) {
        own.addPrior(mixture, priorFrames);
        mixture = own.reestimate(mixture, floors, Set.of());
        int deserved = gaussians.applyAsInt(frames[row]);
        deserved *= row == PhoneHmms.PAUSE_ROW && deserved > 1 ? PAUSE_VARIETY : 1;
        int wanted = Math.min(2 * mixture.components(), deserved);
        mixture =
            wanted > mixture.components() ? mixture.grownTo(wanted, new Random(row)) : mixture;
      }
      fitted.add(mixture);
    }
    return new PhoneHmms(prior.tree(), fitted, stays);
  }
}
