package dev.earmark.internal.hmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.gmm.Parameter;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.gmm.MixtureStatistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * EM with Nesterov's momentum, for a lone HMM. Where mixtures overlap, EM creeps in one direction
 * for hundreds of updates. So each update takes its mixtures from statistics that are carried
 * further along their last change. One that loses likelihood is dropped, and the momentum with it.
 */
final class Momentum {
  private final Training job;
  private final Set<Parameter> frozen;
  private HmmSet set;
  private HmmStatistics counts;
  private HmmStatistics earlier;

  /** The updates since the momentum was last dropped. */
  private int run;

  Momentum(Training job, HmmSet start, Set<Parameter> frozen) {
    this.job = job;
    this.frozen = frozen;
    set = start;
    counts = job.expect(start).checked();
    earlier = counts;
  }

  HmmSet set() {
    return set;
  }

  double logLikelihood() {
    return counts.logLikelihood;
  }

  /** Takes one update that loses nothing, and says whether it gained too little to go on. */
  boolean step() {
    HmmSet plain = BaumWelch.maximise(job, set, counts, frozen);

    HmmSet next = run == 0 ? plain : bolder(plain, run / (run + 3.0));
    HmmStatistics nextCounts = job.expect(next);
    if (run > 0 && !(nextCounts.logLikelihood > counts.logLikelihood)) {
      run = 0;
      return step();
    }
    double gain = nextCounts.checked().logLikelihood - counts.logLikelihood;
    set = next;
    earlier = counts;
    counts = nextCounts;
    run++;
    return Math.abs(gain) < job.leastGain();
  }

  private HmmSet bolder(HmmSet plain, double share) {
    List<Mixture> mixtures = new ArrayList<>(plain.units().get(0).mixtures());
    for (int state = 0; state < mixtures.size(); state++) {
      MixtureStatistics now = of(counts, state);
      MixtureStatistics ahead = now.emptied();
      ahead.add(1 + share, now);
      ahead.add(-share, of(earlier, state));
      if (keepsHalf(ahead.occupancies(), now.occupancies())) {
        Mixture bold = ahead.reestimate(mixtures.get(state), job.floors(), frozen);
        if (keepsHalf(variances(bold), variances(mixtures.get(state)))) {
          mixtures.set(state, bold);
        }
      }
    }
    return plain.map(hmm -> hmm.withMixtures(mixtures));
  }

  private static MixtureStatistics of(HmmStatistics statistics, int state) {
    return Objects.requireNonNull(statistics.units.get(0)).mixtures().get(state);
  }

  private static double[] variances(Mixture mixture) {
    double[] variances = new double[mixture.components() * mixture.dimensions()];
    Arrays.setAll(
        variances, i -> mixture.variance(i / mixture.dimensions(), i % mixture.dimensions()));
    return variances;
  }

  /** A weight or a variance that is carried to nothing would never come back. */
  private static boolean keepsHalf(double[] bold, double[] plain) {
    return IntStream.range(0, bold.length).allMatch(i -> 2 * bold[i] >= plain[i]);
  }
}
