package dev.earmark.internal.hmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.hmm.Topology;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Starts HMMs from transcripts alone. Quiet frames go to the silence, the rest are cut equally
 * among the transcript's states, and embedded re-estimation moves the cuts while the mixtures grow.
 */
public final class FlatStart {
  /** A frame is quiet if it lies in this lowest share of its sequence's range of levels. */
  private static final double QUIET = 0.25;

  /** A shorter run of quiet frames is part of a word. */
  private static final int SHORTEST_PAUSE = 10;

  private FlatStart() {}

  static HmmSet start(Training job, FrameTraits setting, Random random) {
    HmmOptions options = job.options();
    DataSummary survey = job.survey();
    Mixture gaussian = survey.moments().gaussian(options.covariance());
    List<Hmm> hmms = new ArrayList<>();
    for (String label : survey.framesByLabel().keySet()) {
      hmms.add(options.topology().flat(label, options.states(), gaussian));
    }
    int levels = setting.levelDimensions();
    boolean silent = survey.silent() || (survey.pauses() && levels > 0);
    HmmSet flat =
        new HmmSet(
            hmms,
            silent ? Topology.ERGODIC.flat(setting.silenceLabel(), 1, gaussian) : null,
            job.switchCost());
    double[] origin = survey.origin();
    HmmStatistics cuts =
        job.data().fold(batch -> cut(flat, batch, origin, levels), HmmStatistics::merge);
    HmmSet single = BaumWelch.maximise(job, flat, cuts, Set.of());
    // Words that were cut among others have further to move.
    int updates = survey.connected() ? 10 : 2;
    HmmSet warm = BaumWelch.warm(job, single, updates);
    if (!survey.isLone() && !options.has("states") && options.topology() == Topology.LEFT_RIGHT) {
      warm = BaumWelch.warm(job, StateSizing.resize(job, warm), updates / 2 + 1);
    }
    return Growth.grow(job, warm, survey.connected() ? 4 : 2, random);
  }

  private static HmmStatistics cut(
      HmmSet flat, Batch<Transcript> batch, double[] origin, int levels) {
    Transcript transcript = batch.sequences().get(0).target();
    UnitGraph network = UnitGraph.sequence(flat, transcript, false);
    List<Integer> spoken = new ArrayList<>();
    for (int unit : flat.unitsOf(transcript)) {
      for (int state = 0; state < flat.units().get(unit).states(); state++) {
        spoken.add(network.firstRows[unit] + state);
      }
    }
    int[] rows = new int[batch.frames().count()];
    int at = 0;
    for (Sequence<Transcript> sequence : batch.sequences()) {
      boolean[] quiet = new boolean[sequence.frames().count()];
      if (transcript.pauses() && levels > 0) {
        quiet = pauses(sequence.frames(), levels, transcript.labels().size() == 1);
      }
      int loud = 0;
      for (boolean isQuiet : quiet) {
        loud += isQuiet ? 0 : 1;
      }
      long seen = 0;
      for (boolean isQuiet : quiet) {
        rows[at++] =
            isQuiet
                ? network.firstRows[flat.silenceUnit()]
                : spoken.get((int) (seen++ * spoken.size() / loud));
      }
    }
    return new Expectation(network, origin, 1).assigned(batch.frames(), rows);
  }

  private static boolean[] pauses(Frames frames, int levelDimensions, boolean edgesOnly) {
    double[] levels = new double[frames.count()];
    for (int t = 0; t < levels.length; t++) {
      levels[t] = frames.sumOfFirst(t, levelDimensions);
    }
    boolean[] quiet = quiet(levels, SHORTEST_PAUSE);
    if (edgesOnly) {
      double threshold = threshold(levels);
      int[] loud = IntStream.range(0, levels.length).filter(t -> levels[t] >= threshold).toArray();
      Arrays.fill(quiet, loud[0], loud[loud.length - 1], false);
    }
    return quiet;
  }

  /** Which frames lie in a run of quiet ones that is at least so long. */
  public static boolean[] quiet(double[] levels, int shortest) {
    double threshold = threshold(levels);
    boolean[] quiet = new boolean[levels.length];
    for (int t = 0; t < quiet.length; t++) {
      int from = t;
      while (t < quiet.length && levels[t] < threshold) {
        t++;
      }
      Arrays.fill(quiet, from, t, t - from >= shortest);
    }
    return quiet;
  }

  private static double threshold(double[] levels) {
    double[] sorted = levels.clone();
    Arrays.sort(sorted);
    double low = sorted[sorted.length / 20];
    return low + QUIET * (sorted[sorted.length - 1] - low);
  }
}
