package dev.earmark.internal.screen;

import dev.earmark.internal.screen.Candidates.Candidate;
import dev.earmark.internal.screen.Exemplars.Table;
import dev.earmark.internal.screen.Profile.Passage;
import dev.earmark.math.Parallel;
import dev.earmark.screen.Screening;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * Measures how unusual a passage is: how far it lies from the nearest normal passages of other
 * recordings, against how far those lie from each other.
 *
 * @param keys the recording of each exemplar
 * @param minutes where each lies in its recording; empty if there are enough recordings for a whole
 *     one to be left out, and otherwise only the same minute is
 * @param frames the length of a typical exemplar
 * @param chances for each {@link Respect}, how much chance adds to a squared distance, as a share
 *     of it, in a passage of one frame; 0 if the exemplars are too short to tell
 * @param medians that of the logs of the exemplars' own distances
 * @param deviations those of the same logs, above their medians
 */
record Yardstick(
    Exemplars exemplars,
    long[] keys,
    int[] minutes,
    double frames,
    double[] chances,
    double[] medians,
    double[] deviations)
    implements Serializable {
  /** A distance is the mean over so many neighbours. */
  static final int NEIGHBOURS = 3;

  /** Distances beyond this share count as if they lay at its edge, as they may be faults. */
  static final double TRUSTED = 0.85;

  /** About what that leaves of the variance of a normal distribution, on one side of its median. */
  private static final double TRUSTED_VARIANCE = 0.26;

  /**
   * One respect alone must stand out by more than all together: by the first, as there are several,
   * and by the second over the number of exemplars, as their deviation is less sure.
   */
  private static final double ALONE = 0.3;

  private static final double ALONE_AMONG_FEW = 60;

  /** In a passage of this many frames, chance doubles the distances. */
  private static final double BRIEF_FRAMES = 120;

  /** Up to an allowance that leaves this much of a distance, the deviations hold as they are. */
  private static final double SURE = 0.7;

  /** A frame matrix is described by few numbers, from few of its frames. */
  private static final double SURE_WITHOUT_SOUND = 0.85;

  /** Added to every distance, so that equal passages have a log and a ratio. */
  private static final double LEAST_DISTANCE = 0.02;

  /** A sign reaches the threshold at so many deviations. */
  private static final double SIGN_DEVIATIONS = 4.3;

  /** The exemplars agree on a sign if its deviation is within so many times its resolution. */
  private static final double AGREED = 1.5;

  /** A passage nearer than this share of the usual distance is the same sound. */
  private static final double COPY = 0.2;

  /**
   * How unusual a passage is.
   *
   * @param cause a phrase for the main reason
   * @param key that of the exemplar of which the passage is a copy, be it louder, quieter or in
   *     another format; otherwise its own
   */
  record Measure(double unusualness, String cause, long key) {}

  /** Learns what distances are usual from those of the exemplars, which are these passages. */
  static Yardstick of(
      Exemplars exemplars, List<Candidate> passages, boolean byMinute, int neighbours) {
    int count = passages.size();
    long[] keys = new long[count];
    int[] minutes = new int[byMinute ? count : 0];
    double[] lengths = new double[count];
    Arrays.setAll(keys, e -> passages.get(e).key());
    Arrays.setAll(minutes, e -> passages.get(e).passage().minute());
    Arrays.setAll(lengths, e -> (double) passages.get(e).passage().traits().frames());
    int respects = Respect.ALL.size();
    var stick =
        new Yardstick(
            exemplars,
            keys,
            minutes,
            Maths.quantile(lengths, 0.5),
            new double[respects],
            new double[respects],
            new double[respects]);
    stick.learnChances(passages, neighbours);
    List<double[]> own =
        Parallel.map(
            count,
            e -> {
              Passage passage = passages.get(e).passage();
              return stick.logs(
                  exemplars.distances(passage.traits()), keys[e], passage, neighbours);
            });
    for (int r = 0; r < respects; r++) {
      double[] logs = new double[count];
      for (int e = 0; e < count; e++) {
        logs[e] = Double.isNaN(own.get(e)[r]) ? 0 : own.get(e)[r];
      }
      stick.medians[r] = Maths.quantile(logs, 0.5);
      stick.deviations[r] = deviation(logs, stick.medians[r]);
    }
    return stick;
  }

  /**
   * An excerpt lies farther from its neighbours than its whole passage does: a little for speech,
   * where voices differ anyway, and much for a machine, where little but chance sets recordings
   * apart.
   */
  private void learnChances(List<Candidate> passages, int neighbours) {
    List<Candidate> longer =
        passages.stream().filter(one -> one.passage().to() - one.passage().from() > 1).toList();
    if (10 * longer.size() < 9 * passages.size()) {
      // Many exemplars are as short as an excerpt, so the deviations allow for that already.
      return;
    }
    List<double[]> each = Parallel.map(longer.size(), e -> chances(longer.get(e), neighbours));
    for (int r = 0; r < chances.length; r++) {
      int respect = r;
      chances[r] =
          Math.max(
              0, Maths.quantile(each.stream().mapToDouble(one -> one[respect]).toArray(), 0.5));
    }
  }

  private double[] chances(Candidate one, int neighbours) {
    Passage passage = one.passage();
    float[][] whole = exemplars.distances(passage.traits());
    float[][] part = exemplars.distances(one.excerpt());
    double shorter =
        1.0 / (double) one.excerpt().frames() - 1.0 / (double) passage.traits().frames();
    double[] shares = new double[whole.length];
    for (int r = 0; r < shares.length; r++) {
      double ratio =
          nearest(part[r], one.key(), passage.minute(), neighbours)
              / nearest(whole[r], one.key(), passage.minute(), neighbours);
      shares[r] = (ratio * ratio - 1) / shorter;
    }
    return shares;
  }

  /** Few passages tell their deviation badly, so it is then taken to be larger. */
  private static double deviation(double[] logs, double median) {
    double edge = Maths.quantile(logs, TRUSTED);
    double squares = 0;
    for (double log : logs) {
      double above = Math.max(0, Math.min(log, edge) - median);
      squares += above * above;
    }
    double count = logs.length;
    return Math.sqrt(squares / count / TRUSTED_VARIANCE * (1 + 4 / count) + 0.5 / (count * count));
  }

  /** Measures a passage of the recording with this key. It is NaN if they share no aspect. */
  Measure measure(long key, Passage passage, int neighbours) {
    float[][] distances = exemplars.distances(passage.traits());
    double[] logs = logs(distances, key, passage, neighbours);

    double sure = passage.traits().get(Aspect.IMPULSES).length > 0 ? SURE : SURE_WITHOUT_SOUND;

    // The distances of a much shorter passage also vary more.
    double sureness = Math.min(1, Math.pow(allowance(passage.traits()) / sure, 2));
    double[] scores = new double[logs.length];
    int oddest = Respect.MODEL.index();
    int whole = Respect.WHOLE.index();
    for (int r = 0; r < logs.length; r++) {

      scores[r] = sureness * (logs[r] - medians[r]) / deviations[r];
      oddest = r != whole && scores[r] > scores[oddest] ? r : oddest;
    }
    double unusualness =
        Double.isNaN(scores[whole])
            ? scores[oddest]
            : Math.max(scores[whole], alone(scores[oddest]));
    String cause = Respect.ALL.get(oddest).phrase;
    for (Table table : exemplars.tables) {
      double sign = sign(table, passage.traits());
      if (sign > unusualness) {
        unusualness = sign;
        cause = table.aspect().sign;
      }
    }
    return new Measure(unusualness, cause, identify(distances[whole], key));
  }

  private double alone(double score) {
    return nearThreshold(score - Screening.THRESHOLD - ALONE - ALONE_AMONG_FEW / keys.length, 2);
  }

  /** Below the threshold it fades quickly, so that the sum of all respects ranks the ordinary. */
  private static double nearThreshold(double excess, double fading) {
    return Screening.THRESHOLD + (excess < 0 ? fading : 1) * excess;
  }

  /**
   * A sign says nothing unless the normal passages agree on it, as speech does and birds do not.
   */
  private double sign(Table table, Traits traits) {
    Aspect aspect = table.aspect();
    if (!aspect.isSign()
        || !table.fits(traits)
        || table.deviations()[0] > AGREED * aspect.resolution) {
      return Double.NaN;
    }
    double deviations = table.standardised(0, traits.get(aspect)[0]) * allowance(traits);
    return nearThreshold(Math.log(deviations / SIGN_DEVIATIONS), 8);
  }

  /** For each respect, the log of the mean distance to the neighbours; NaN if it lacks that. */
  private double[] logs(float[][] distances, long key, Passage passage, int neighbours) {
    double[] logs = new double[distances.length];
    for (int r = 0; r < logs.length; r++) {
      logs[r] =
          distances[r].length == 0
              ? Double.NaN
              : Math.log(
                  nearest(distances[r], key, passage.minute(), neighbours)
                      * allowance(passage.traits(), r));
    }
    return logs;
  }

  /** The mean of the least distances. A recording may not vouch for itself. */
  private double nearest(float[] distances, long key, int minute, int neighbours) {

    float[] least = new float[neighbours];
    int found = 0;
    for (int e = 0; e < distances.length; e++) {
      boolean own = keys[e] == key && (minutes.length == 0 || minutes[e] == minute);
      if (!own && (found < neighbours || distances[e] < least[found - 1])) {
        found = Math.min(neighbours, found + 1);
        int at = found - 1;
        for (; at > 0 && least[at - 1] > distances[e]; at--) {
          least[at] = least[at - 1];
        }
        least[at] = distances[e];
      }
    }
    double sum = LEAST_DISTANCE;
    for (int i = 0; i < found; i++) {
      sum += least[i] / found;
    }
    return sum;
  }

  /** What is left of a distance when the part that is due to a passage's shortness is taken out. */
  private double allowance(Traits traits, int respect) {
    double shorter = Math.max(0, 1.0 / (double) traits.frames() - 1 / frames);
    return Math.min(allowance(traits), 1 / Math.sqrt(1 + chances[respect] * shorter));
  }

  /** The same for any sound, before the exemplars are heard. */
  private double allowance(Traits traits) {
    double brief = Math.min(BRIEF_FRAMES, frames / 4);
    return Math.min(
        1,
        (1 + Math.pow(brief / frames, 1.25))
            / (1 + Math.pow(brief / (double) traits.frames(), 1.25)));
  }

  private long identify(float[] distances, long key) {
    double least = COPY * Math.exp(medians[Respect.WHOLE.index()]);
    long found = key;
    for (int e = 0; e < distances.length; e++) {
      if (keys[e] == key) {
        return key;
      }
      found = distances[e] < least ? keys[e] : found;
      least = Math.min(least, distances[e]);
    }
    return found;
  }
}
