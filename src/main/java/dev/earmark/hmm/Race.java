package dev.earmark.hmm;

/** Picks the start of a lone ergodic HMM. */
final class Race {
  private Race() {}

  static HmmSet best(Job job, long seed) {
    return new ClusterStart(job, seed).clustered(HmmOptions.Start.KMEANS);
  }
}
