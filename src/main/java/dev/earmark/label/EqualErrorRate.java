package dev.earmark.label;

import java.io.Serializable;
import java.util.Arrays;

/**
 * The point at which a threshold on scores misses as many true claims as it accepts false ones.
 *
 * @param threshold the lowest score to accept at that point
 */
public record EqualErrorRate(double rate, double threshold) implements Serializable {
  /** Interpolates between the two thresholds around the crossing. NaN if either side is empty. */
  public static EqualErrorRate of(double[] trueScores, double[] falseScores) {
    double[] targets = Arrays.stream(trueScores).filter(s -> !Double.isNaN(s)).sorted().toArray();
    double[] others = Arrays.stream(falseScores).filter(s -> !Double.isNaN(s)).sorted().toArray();
    if (targets.length == 0 || others.length == 0) {
      return new EqualErrorRate(Double.NaN, Double.NaN);
    }
    int missed = 0;
    int refused = 0;
    while (true) {
      double miss = (double) missed / targets.length;
      double gap = 1 - (double) refused / others.length - miss;
      double score = Math.min(targets[missed], others[refused]);
      missed = above(targets, missed, score);
      refused = above(others, refused, score);
      double nextMiss = (double) missed / targets.length;
      double nextGap = 1 - (double) refused / others.length - nextMiss;
      if (nextGap <= 0) {
        double nextOther = refused < others.length ? others[refused] : Double.POSITIVE_INFINITY;
        double threshold = missed < targets.length ? Math.min(targets[missed], nextOther) : score;
        return new EqualErrorRate(miss + (nextMiss - miss) * gap / (gap - nextGap), threshold);
      }
    }
  }

  private static int above(double[] sorted, int from, double score) {
    int at = from;
    while (at < sorted.length && sorted[at] <= score) {
      at++;
    }
    return at;
  }
}
