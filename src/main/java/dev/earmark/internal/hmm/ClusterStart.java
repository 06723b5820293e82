package dev.earmark.internal.hmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.hmm.Topology;
import dev.earmark.internal.gmm.KMeans;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Starts a lone HMM from a sample of the frames, by clustering them in standard deviations. */
final class ClusterStart {
  private static final int SAMPLE_NUMBERS = 1 << 18;
  private static final int FRAMES_PER_GAUSSIAN = 20;
  private static final int FEW_DIMENSIONS = 4;
  private static final int TRIAL_UPDATES = 15;

  private final Training job;
  private final long seed;
  private final Random random;
  private final List<Excerpts.Excerpt> excerpts;
  private final Frames sample;
  private final double[] deviations;

  ClusterStart(Training job, long seed) {
    this.job = job;
    this.seed = seed;
    random = new Random(seed);
    long gaussians = (long) job.options().states() * job.options().components();
    long wanted = Math.min(1 << 15, SAMPLE_NUMBERS / job.survey().dimensions());
    excerpts = Excerpts.draw(job, Math.max(wanted, FRAMES_PER_GAUSSIAN * gaussians), seed);
    Frames.Builder joined = new Frames.Builder();
    excerpts.forEach(excerpt -> joined.add(excerpt.frames()));
    sample = joined.build();
    deviations = Arrays.stream(job.survey().moments().variances()).map(Math::sqrt).toArray();
  }

  /** States from clusters, or from equal cuts if they run left to right; then their components. */
  HmmSet start(HmmOptions.Start method) {
    if (job.options().topology() == Topology.LEFT_RIGHT) {
      return withComponents(byPosition(), method);
    }
    return switch (method) {
      case AUTO -> climb(race());
      case SPLIT -> split(byCluster(ClusterSpace.VALUES, method));
      case KMEANS, RANDOM -> withComponents(byCluster(ClusterSpace.VALUES, method), method);
    };
  }

  /** With much data, growing by splitting is a rival that often ends higher. */
  private HmmSet climb(HmmSet clustered) {
    Ladder ladder = new Ladder(job, seed);
    return ladder.isEmpty()
        ? clustered
        : ladder.climb(List.of(clustered, start(HmmOptions.Start.SPLIT)));
  }

  /**
   * Tries several starts on the sample, and keeps the likeliest. In a few dimensions the clusters
   * of a signal's values are often not its states; in many, k-means does as well as any.
   */
  private HmmSet race() {
    Training trial = job.on(excerpts);
    List<HmmSet> starts = new ArrayList<>();
    boolean few = deviations.length <= FEW_DIMENSIONS;
    for (ClusterSpace view :
        few ? ClusterSpace.values() : new ClusterSpace[] {ClusterSpace.VALUES}) {
      starts.add(withComponents(byCluster(view, HmmOptions.Start.KMEANS), HmmOptions.Start.KMEANS));
    }
    HmmSet best = starts.get(0);
    double likeliest = Double.NEGATIVE_INFINITY;
    for (HmmSet start : few ? starts : List.<HmmSet>of()) {
      HmmSet tried = BaumWelch.warm(trial, start, TRIAL_UPDATES);
      double logLikelihood = trial.expect(tried).logLikelihood;
      // Starts that reach the same model differ by rounding alone, which must not pick among them.
      if (logLikelihood > likeliest + 1e-6 * sample.count()) {
        best = tried;
        likeliest = logLikelihood;
      }
    }
    return best;
  }

  private HmmSet split(int[] states) {
    Training trial = job.on(excerpts);
    return Growth.grow(trial, BaumWelch.warm(trial, estimate(states), 5), 5, random);
  }

  private HmmSet withComponents(int[] states, HmmOptions.Start method) {
    Hmm hmm = estimate(states).units().get(0);
    int components = job.options().components();
    List<Mixture> mixtures = new ArrayList<>();
    for (Mixture gaussian : hmm.mixtures()) {
      int state = mixtures.size();
      int[] own = IntStream.range(0, states.length).filter(t -> states[t] == state).toArray();
      if (own.length < 2 * components || components == 1) {
        mixtures.add(gaussian.grownTo(components, random));
      } else {
        KMeans found = cluster(standardised(own), own.length, components, 1, method);
        mixtures.add(gaussian.around(centres(found, components)));
      }
    }
    return HmmSet.of(hmm.withMixtures(mixtures));
  }

  private int[] byPosition() {
    int[] states = new int[sample.count()];
    int at = 0;
    for (Excerpts.Excerpt run : excerpts) {
      for (int t = 0; t < run.frames().count(); t++) {
        states[at++] = (int) ((long) (run.from() + t) * job.options().states() / run.total());
      }
    }
    return states;
  }

  private int[] byCluster(ClusterSpace view, HmmOptions.Start method) {
    int count = sample.count();
    double[][] points =
        Arrays.stream(standardised(IntStream.range(0, count).toArray()))
            .flatMap(column -> Arrays.stream(view.of(column, count)))
            .toArray(double[][]::new);
    KMeans found = cluster(points, count, job.options().states(), 3, method);
    return IntStream.range(0, count).map(found::clusterOf).toArray();
  }

  /** One Gaussian a state, from the frames given to it. */
  private HmmSet estimate(int[] states) {
    HmmOptions options = job.options();
    Mixture gaussian = job.survey().moments().gaussian(options.covariance());
    HmmSet flat = HmmSet.of(options.topology().flat("", options.states(), gaussian));
    var expectation =
        new Expectation(UnitGraph.sequence(flat, Transcript.LONE, true), job.survey().origin(), 1);
    return BaumWelch.maximise(job, flat, expectation.assigned(sample, states), Set.of());
  }

  /** Some frames of the sample, as {@code [dimension][frame]}. */
  private double[][] standardised(int[] frames) {
    double[][] points = new double[deviations.length][frames.length];
    for (int d = 0; d < deviations.length; d++) {
      double mean = job.survey().origin()[d];
      for (int n = 0; n < frames.length; n++) {
        points[d][n] = (sample.get(frames[n], d) - mean) / deviations[d];
      }
    }
    return points;
  }

  private KMeans cluster(
      double[][] points, int count, int clusters, int tries, HmmOptions.Start method) {
    return method == HmmOptions.Start.RANDOM
        ? KMeans.aroundRandomPoints(points, count, clusters, random)
        : KMeans.cluster(points, count, clusters, tries, random);
  }

  private double[][] centres(KMeans found, int count) {
    double[][] centres = new double[count][];
    for (int c = 0; c < count; c++) {
      double[] centre = found.centre(c);
      Arrays.setAll(centre, d -> job.survey().origin()[d] + deviations[d] * centre[d]);
      centres[c] = centre;
    }
    return centres;
  }
}
