package dev.earmark.internal.hmm;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import dev.earmark.gmm.Parameter;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.hmm.Topology;
import dev.earmark.internal.gmm.Floors;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Limits;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Fits HMMs to one body of data, in which the sequences of a batch share their transcript. */
public final class HmmTrainer {
  private final Shards<Batch<Transcript>> data;
  private final DataSummary survey;
  private final FrameTraits setting;
  private final Listener listener;

  /** Takes a first pass over the data. */
  public HmmTrainer(Shards<Batch<Transcript>> data, FrameTraits setting, Listener listener) {
    this.data = data;
    this.survey = DataSummary.of(data);
    this.setting = setting;
    this.listener = listener;
  }

  /** Starts a model and fits it: a lone HMM, or one for each label in the transcripts. */
  public Fit fit(HmmOptions options) {
    Job job = job(options);
    checkSize(job.options());
    data.fold(new LengthCheck(job.options(), null)::over, Boolean::logicalAnd);
    Fit best = train(job, start(job, options.seed()));
    for (int restart = 1; restart < options.restarts(); restart++) {
      Fit fit = train(job, start(job, options.seed() + restart));
      best = fit.training().logLikelihood() > best.training().logLikelihood() ? fit : best;
    }
    return refined(job, best);
  }

  /** Fits from a given model, whose shape and zeros stay. */
  public Fit fit(HmmOptions options, HmmSet given) {
    Job job = job(options);
    HmmSet start = forEachLabel(job, given);
    check(job, start);
    boolean kept = options.frozen().contains(Parameter.COVARIANCES) || options.iterations() == 0;
    HmmSet floored = kept ? start : start.map(hmm -> hmm.mapMixtures(job.floors()::apply));
    return refined(job, train(job, floored));
  }

  /** Moves a model's means toward the data, as far as each component's frames warrant. */
  public Fit adapt(HmmOptions options, HmmSet given) {
    Job job = job(options);
    HmmSet prior = forEachLabel(job, given);
    check(job, prior);
    return refined(job, BaumWelch.adapt(job, prior));
  }

  /** A lone HMM, such as a background model, starts every label of labelled data. */
  private HmmSet forEachLabel(Job job, HmmSet given) {
    if (!given.isLone() || survey.isLone()) {
      return given;
    }
    Hmm hmm = given.units().get(0);
    List<Hmm> copies = survey.framesByLabel().keySet().stream().map(hmm::withLabel).toList();
    return new HmmSet(
        copies, survey.silent() ? hmm.withLabel(setting.silenceLabel()) : null, job.switchCost());
  }

  private Job job(HmmOptions options) {
    double share = options.varianceFloor(setting.usualFloor());
    Floors floors =
        new Floors(
            survey.moments().variances(), share, options.smoothing(setting.usualSmoothing()));
    return new Job(data, survey, floors, options.forLabels(!survey.isLone()), listener);
  }

  private HmmSet start(Job job, long seed) {
    HmmOptions.Start method = job.options().start();
    boolean splits = method == HmmOptions.Start.AUTO || method == HmmOptions.Start.SPLIT;
    if (splits && (!survey.isLone() || job.options().topology() == Topology.LEFT_RIGHT)) {
      return FlatStart.start(job, setting, new Random(seed));
    }
    InputException.require(survey.isLone(), "HMMs for labels grow by splitting; leave `start` out");
    return new ClusterStart(job, seed).start(method);
  }

  private static Fit train(Job job, HmmSet start) {
    return job.options().trainer() == HmmOptions.Trainer.EM || job.options().iterations() == 0
        ? BaumWelch.fit(job, start)
        : GradientTrainer.fit(job, start);
  }

  private static Fit refined(Job job, Fit fit) {
    boolean rivals = fit.hmms().hmms().size() > 1;
    return rivals && job.options().mmiIterations() > 0 ? MmiTrainer.refine(job, fit) : fit;
  }

  private void check(Job job, HmmSet given) {
    InputException.require(
        given.dimensions() == survey.dimensions(),
        "%s: frames have %d dimensions, but the model has %d; use the features that it was fitted on",
        survey.name(),
        survey.dimensions(),
        given.dimensions());
    data.fold(new LengthCheck(job.options(), given)::over, Boolean::logicalAnd);
    if (given.isLone()) {
      Mixture first = given.units().get(0).mixtures().get(0);
      warnIfThin(
          "",
          survey.frames(),
          (long) given.units().get(0).states() * first.components(),
          first.type());
    }
  }

  private void checkSize(HmmOptions options) {
    int dimensions = survey.dimensions();
    int labels = survey.framesByLabel().size();
    InputException.require(
        labels > 0, "%s: all of it is silence; label what is to be modelled", survey.describe());
    Limits.within("labels", labels, 1, Limits.LABELS);
    if (options.covariance().isMatrix()) {
      Limits.within("dimensions with full covariances", dimensions, 1, Limits.FULL_DIMENSIONS);
    }
    long gaussians = (long) options.states() * options.components();
    long each =
        1L
            + dimensions
            + (options.covariance().isMatrix() ? (long) dimensions * dimensions : dimensions);
    long numbers = labels * (gaussians * each + (long) options.states() * options.states());
    InputException.require(
        numbers <= Limits.PARAMETERS,
        "the model would hold %d numbers, past the limit of %d; lower `states` or `components`",
        numbers,
        Limits.PARAMETERS);
    Map.Entry<String, Long> least =
        survey.framesByLabel().entrySet().stream().min(Map.Entry.comparingByValue()).orElseThrow();
    InputException.require(
        least.getValue() >= gaussians,
        "%s: %d frames in all, but %d states of %d components need %d; add data, or lower `states` or `components`",
        survey.isLone() ? survey.describe() : "the label '" + least.getKey() + "'",
        least.getValue(),
        options.states(),
        options.components(),
        gaussians);
    warnIfThin(least.getKey(), least.getValue(), gaussians, options.covariance());
  }

  private void warnIfThin(String label, long frames, long gaussians, Covariance covariance) {
    int advised = covariance.isMatrix() ? Math.max(10, 2 * survey.dimensions()) : 10;
    if (frames < advised * gaussians) {
      listener.warn(
          String.format(
              Locale.ROOT,
              "only %.1f frames per component%s, where %d would be sound; add data, or lower `states` or `components`",
              (double) frames / gaussians,
              label.isEmpty() ? "" : " for '" + label + "'",
              advised));
    }
  }
}
