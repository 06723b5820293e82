package dev.earmark.internal.hmm;

import dev.earmark.hmm.HmmSet;
import dev.earmark.math.Parallel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * Takes the start of a lone HMM most of the way on samples of the data, each larger than the last.
 * EM needs about as many updates on a sample as on all the frames, so few full passes remain.
 */
final class Ladder {
  /** The first sample has so many frames for each Gaussian. The second is four times as large. */
  private static final int FRAMES_PER_GAUSSIAN = 1000;

  private static final int GROWTH = 4;
  private static final int MOST_NUMBERS = 1 << 22;
  private static final int MOST_UPDATES = 60;

  private final List<Training> rungs = new ArrayList<>();

  /** A sample is worth its updates only if it is a small part of the data. */
  Ladder(Training job, long seed) {
    long frames = (long) FRAMES_PER_GAUSSIAN * job.options().states() * job.options().components();
    long most = Math.min(job.survey().frames() / 3, MOST_NUMBERS / job.survey().dimensions());
    for (; frames <= most && rungs.size() < 2; frames *= GROWTH) {
      rungs.add(job.on(Excerpts.draw(job, frames, seed)));
    }
  }

  boolean isEmpty() {
    return rungs.isEmpty();
  }

  /** Fits each start to the first sample, and the one that then suits the last best to that too. */
  HmmSet climb(List<HmmSet> starts) {
    Training top = rungs.get(rungs.size() - 1);
    List<Momentum> rivals =
        Parallel.map(
            starts.size(),
            index ->
                new Momentum(
                    top, fit(new Momentum(rungs.get(0), starts.get(index), Set.of())), Set.of()));
    return fit(Collections.max(rivals, Comparator.comparingDouble(Momentum::logLikelihood)));
  }

  private static HmmSet fit(Momentum search) {
    int updates = 0;
    while (updates < MOST_UPDATES && !search.step()) {
      updates++;
    }
    return search.set();
  }
}
