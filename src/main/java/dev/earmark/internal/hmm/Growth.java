package dev.earmark.internal.hmm;

import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.math.Limits;
import java.util.Random;

/** Grows mixtures to size by splitting, with a few EM updates between splits. */
final class Growth {
  /** Silence has one state, and must cover every room and noise, so it gets more components. */
  private static final int SILENCE_FACTOR = 3;

  private Growth() {}

  static HmmSet grow(Training job, HmmSet single, int updates, Random random) {
    HmmSet set = single;
    int wanted = job.options().components();
    for (int size = 1; size < wanted; ) {
      set = size == 1 ? set : BaumWelch.warm(job, set, updates);
      size = Math.min(wanted, 2 * size);
      int components = size;
      Hmm silence = set.silence();
      set =
          set.map(
              hmm -> {
                int own = hmm.equals(silence) ? SILENCE_FACTOR * components : components;
                return hmm.mapMixtures(
                    mixture -> mixture.grownTo(Math.min(own, Limits.COMPONENTS), random));
              });
    }
    return set;
  }
}
