package dev.earmark.internal.align;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import dev.earmark.internal.align.TrainingPass.Counts;
import dev.earmark.internal.align.TrainingPass.Wanted;
import dev.earmark.internal.gmm.Floors;
import dev.earmark.internal.gmm.MixtureStatistics;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Fits {@link Acoustics} to transcripts. The amount of data sets the size of the result. */
public final class PhoneTrainer {
  private static final int ALONE_PASSES = 12;
  private static final int SINGLE_PASSES = 6;
  private static final int CONTEXT_PASSES = 7;
  private static final int ALONE_GAUSSIANS = 8;
  private static final int MOST_GAUSSIANS = 16;
  private static final int SETTLING_PASSES = 2;
  private static final int ADAPT_EVERY = 4;

  // A state has as many Gaussians as the root of its frames over this.
  private static final double SPARSITY = 16;
  private static final double ALONE_SPARSITY = 150;

  private static final int MOST_FRAMES_TO_ADAPT = 200_000;
  private static final int ADAPTING_PASSES = 4;

  /** In adapting, each Gaussian of the other model counts as this many frames. */
  private static final double PRIOR_FRAMES = 4;

  private static final double VARIANCE_FLOOR = 0.02;

  /** Each Gaussian keeps this many frames' worth of its last self, so none dies or collapses. */
  private static final double SMOOTHING_FRAMES = 3;

  private final Shards<Batch<Script>> data;
  private final Listener listener;
  private final double[] variances;
  private final Floors floors;
  private final Mixture overall;
  private Map<String, SpeakerTransform> speakers = Map.of();
  private final List<Double> costs = new ArrayList<>();
  private List<String> unaligned = List.of();

  /** Takes a first pass over the data. */
  public PhoneTrainer(Shards<Batch<Script>> data, Listener listener) {
    this.data = data;
    this.listener = listener;
    int size = Observations.DIMENSIONS;
    MixtureStatistics all =
        data.fold(
            PhoneTrainer::moments,
            (earlier, later) -> {
              earlier.add(1, later);
              return earlier;
            });
    double[] ones = new double[size];
    Arrays.fill(ones, 1);
    Mixture unit =
        new Mixture(
            Covariance.DIAGONAL, new double[] {1}, new double[1][size], new double[][] {ones});
    overall = all.reestimate(unit, new Floors(ones, 1e-3), Set.of());
    variances = overall.covariance(0);
    floors = new Floors(variances, VARIANCE_FLOOR);
  }

  private static MixtureStatistics moments(Batch<Script> batch) {
    Observations observations = new Observations(batch.frames(), SpeakerTransform.NONE);
    float[] values = new float[Observations.DIMENSIONS];
    MixtureStatistics moments = MixtureStatistics.diagonal(1, values.length);
    for (int t = 0; t < observations.frames; t++) {
      observations.adapted(t, values);
      moments.addFrame(0, values);
    }
    return moments;
  }

  /** Starts from nothing but the transcripts. */
  public Acoustics fromScratch(PhoneSet phones) {
    ContextTree tree = ContextTree.withoutContext(phones.names().size());
    double[] stays = new double[PhoneHmms.FIRST_PHONE_ROW + tree.roots().length];
    Arrays.fill(stays, 0.6);
    PhoneHmms hmms = new PhoneHmms(tree, Collections.nCopies(stays.length, overall), stays);
    for (int pass = 0; pass <= ALONE_PASSES; pass++) {
      Set<Wanted> wanted = EnumSet.of(Wanted.IN_CONTEXT);
      if (pass % ADAPT_EVERY == 0) {
        wanted.add(pass == 0 ? Wanted.EQUAL_CUTS : Wanted.SPEAKERS);
      }
      Counts counts = pass(new Acoustics(phones, hmms, hmms), wanted);
      hmms =
          grown(counts.inContext, hmms, pass < SINGLE_PASSES ? 1 : ALONE_GAUSSIANS, ALONE_SPARSITY);
    }
    return inContext(new Acoustics(phones, hmms, hmms));
  }

  /**
   * Starts each phone from the nearest one of another model. A little data adapts that model, and
   * with more it only gives the first alignment.
   */
  public Acoustics from(Acoustics other, PhoneSet phones) {
    Acoustics prior = Borrowing.borrow(other, phones);
    long frames = pass(prior, EnumSet.of(Wanted.SPEAKERS)).frames;
    if (frames > MOST_FRAMES_TO_ADAPT) {
      return inContext(prior);
    }
    Acoustics model = prior;
    for (int pass = 0; pass < ADAPTING_PASSES; pass++) {
      Counts counts = pass(model, EnumSet.of(Wanted.IN_CONTEXT, Wanted.ALONE, Wanted.SPEAKERS));
      model =
          new Acoustics(
              phones,
              counts.inContext.reestimate(prior.inContext(), PRIOR_FRAMES, floors, seen -> 1),
              counts.alone.reestimate(prior.alone(), PRIOR_FRAMES, floors, seen -> 1));
    }
    return model;
  }

  /** Fits anew, with an earlier model of the same phones for the first alignment. */
  public Acoustics regrow(Acoustics earlier) {
    pass(earlier, EnumSet.of(Wanted.SPEAKERS));
    return inContext(earlier);
  }

  /** Minus the log-likelihood of a frame on its path, at each pass so far. */
  public List<Double> costs() {
    return List.copyOf(costs);
  }

  /** The names of the sequences that the last pass could not align. */
  public List<String> unaligned() {
    return unaligned;
  }

  private Acoustics inContext(Acoustics start) {
    Counts contexts = pass(start, EnumSet.of(Wanted.CONTEXTS));
    PhoneHmms tied = TreeGrower.grow(contexts.contexts, start.alone(), floors, variances);
    Acoustics model = new Acoustics(start.phones(), tied, start.alone());
    for (int left = CONTEXT_PASSES - 1; left >= 0; left--) {
      Set<Wanted> wanted = EnumSet.of(Wanted.IN_CONTEXT, Wanted.ALONE);
      if (left > 0 && left % 2 == 0) {
        wanted.add(Wanted.SPEAKERS);
      }
      Counts counts = pass(model, wanted);
      boolean grows = left >= SETTLING_PASSES;
      model =
          new Acoustics(
              model.phones(),
              grown(counts.inContext, model.inContext(), grows ? MOST_GAUSSIANS : 1, SPARSITY),
              grown(counts.alone, model.alone(), grows ? ALONE_GAUSSIANS : 1, ALONE_SPARSITY));
    }
    return model;
  }

  private PhoneHmms grown(RowStatistics counts, PhoneHmms old, int most, double sparsity) {
    return counts.reestimate(
        old,
        SMOOTHING_FRAMES,
        floors,
        frames -> (int) Math.min(most, Math.sqrt(frames / sparsity)));
  }

  private Counts pass(Acoustics model, Set<Wanted> wanted) {
    Counts counts = data.fold(new TrainingPass(model, speakers, wanted), Counts::merge);
    unaligned = counts.unaligned;
    if (counts.frames == 0) {
      throw InputException.of(
          "%s: no transcript fits its recording; check that they belong together",
          unaligned.get(0));
    }
    if (wanted.contains(Wanted.SPEAKERS)) {
      List<SpeakerStatistics> each = List.copyOf(counts.speakers.values());
      Parallel.forEach(each.size(), index -> each.get(index).transform());
      speakers = new HashMap<>();
      counts.speakers.forEach((name, own) -> speakers.put(name, own.transform()));
    }
    costs.add(-counts.logLikelihood / (double) counts.frames);
    listener.progress("training", costs.size(), 0);
    return counts;
  }
}
