package dev.earmark.internal.hmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmSet;
import dev.earmark.hmm.Topology;
import dev.earmark.internal.gmm.MixtureStatistics;
import dev.earmark.internal.gmm.Probabilities;
import dev.earmark.internal.math.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gives each word as many states as its length calls for and its data can fill. */
final class StateSizing {
  /** About two states for each phone, at the usual hop. */
  private static final double FRAMES_PER_STATE = 4;

  private static final int MOST_STATES = 20;

  /** A word gets more states only while each Gaussian keeps this many frames. */
  private static final int FRAMES_PER_GAUSSIAN = 20;

  private StateSizing() {}

  /** The set with its words stretched over more states. Every training sequence still fits. */
  static HmmSet resize(Training job, HmmSet set) {
    HmmStatistics counts = job.expect(set).checked();
    for (double share = 1; share > 0; share -= 0.25) {
      double added = share;
      HmmSet sized =
          counts.update(
              set,
              (unit, hmm) -> {
                int more = (int) (added * (wanted(job, unit) - hmm.states()));
                return hmm.exits() == null || more <= 0 ? hmm : stretched(hmm, hmm.states() + more);
              });
      if (job.data().fold(batch -> fits(sized, batch), Boolean::logicalAnd)) {
        return sized;
      }
    }
    return set;
  }

  private static double wanted(Training job, HmmStatistics.Unit counts) {
    double frames = 0;
    for (MixtureStatistics state : counts.mixtures()) {
      frames += Probabilities.sum(state.occupancies());
    }
    double byLength = frames / Probabilities.sum(counts.starts()) / FRAMES_PER_STATE;
    double byData = frames / (FRAMES_PER_GAUSSIAN * job.options().components());
    return Math.min(MOST_STATES, Math.min(byLength + 0.5, byData));
  }

  private static boolean fits(HmmSet set, Batch<Transcript> batch) {
    return batch.sequences().stream()
        .allMatch(one -> set.shortest(one.target()) <= one.frames().count());
  }

  /** Each new state copies the old one that is usual at that point of the word. */
  private static Hmm stretched(Hmm hmm, int states) {
    double[] ends = new double[hmm.states()];
    Arrays.setAll(ends, state -> 1 / (1 - hmm.moving(state, state)));
    Arrays.parallelPrefix(ends, Double::sum);
    List<Mixture> mixtures = new ArrayList<>();
    for (int state = 0, old = 0; state < states; state++) {
      while (ends[old] < (state + 0.5) / states * ends[ends.length - 1]) {
        old++;
      }
      mixtures.add(hmm.mixtures().get(old));
    }
    return Topology.LEFT_RIGHT.flat(hmm.label(), states, mixtures.get(0)).withMixtures(mixtures);
  }
}
