package dev.earmark.hmm;

import dev.earmark.gmm.KMeans;
import dev.earmark.gmm.Mixture;
import dev.earmark.kernel.Rows;
import dev.earmark.math.Batch;
import dev.earmark.math.Frames;
import dev.earmark.math.Sequence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Starts a lone HMM from a sample of the frames, by clustering them in standard deviations. */
final class ClusterStart {
  private static final int SAMPLE_NUMBERS = 1 << 18;
  private static final int FRAMES_PER_GAUSSIAN = 20;

  private final Job job;
  private final Random random;
  private final List<Excerpts.Excerpt> excerpts;
  private final Frames sample;
  private final double[] deviations;

  ClusterStart(Job job, long seed) {
    this.job = job;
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
  HmmSet clustered(HmmOptions.Start method) {
    int[] states = job.options().topology() == Topology.LEFT_RIGHT ? byPosition() : byValue(method);
    HmmSet single = estimate(states);
    if (method == HmmOptions.Start.SPLIT) {
      return Growth.grow(trial(), BaumWelch.warm(trial(), single, 5), 5, random);
    }
    Hmm hmm = single.units.get(0);
    List<Mixture> mixtures = new ArrayList<>();
    for (Mixture gaussian : hmm.mixtures) {
      int state = mixtures.size();
      int[] own = IntStream.range(0, states.length).filter(t -> states[t] == state).toArray();
      int components = job.options().components();
      mixtures.add(
          own.length < 2 * components || components == 1
              ? gaussian.grownTo(components, random)
              : gaussian.around(
                  centres(cluster(own.length, n -> own[n], components, 1, method), components)));
    }
    return HmmSet.of(hmm.withMixtures(mixtures));
  }

  /** The job on the sample alone, where each excerpt is a sequence. */
  Job trial() {
    List<Sequence<Transcript>> sequences = new ArrayList<>();
    excerpts.forEach(
        run -> sequences.add(new Sequence<>(job.survey().name(), run.frames(), Transcript.LONE)));
    return job.on(Batch.pack(sequences, (a, b) -> true));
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

  private int[] byValue(HmmOptions.Start method) {
    int states = job.options().states();
    KMeans found = cluster(sample.count(), n -> n, states, 3, method);
    return IntStream.range(0, sample.count()).map(found::clusterOf).toArray();
  }

  /** One Gaussian a state, from the frames given to it. */
  private HmmSet estimate(int[] states) {
    HmmOptions options = job.options();
    Mixture gaussian = job.survey().moments().gaussian(options.covariance());
    HmmSet flat = HmmSet.of(options.topology().flat("", options.states(), gaussian));
    var expectation =
        new Expectation(Network.sequence(flat, Transcript.LONE, true), job.survey().origin(), 1);
    return BaumWelch.maximise(job, flat, expectation.assigned(sample, states), Set.of());
  }

  private KMeans cluster(
      int count, IntUnaryOperator frames, int clusters, int tries, HmmOptions.Start method) {
    double[][] points = Rows.doubles(deviations.length, count);
    for (int d = 0; d < deviations.length; d++) {
      for (int n = 0; n < count; n++) {
        points[d][n] =
            (sample.get(frames.applyAsInt(n), d) - job.survey().origin()[d]) / deviations[d];
      }
    }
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
