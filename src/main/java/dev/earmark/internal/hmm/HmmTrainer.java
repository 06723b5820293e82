package dev.earmark.internal.hmm;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import dev.earmark.gmm.Parameter;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.hmm.Topology;
import dev.earmark.internal.gmm.Floors;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Limits;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.optim.Fit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Fits HMMs to one body of data, in which the sequences of a batch share their transcript. */
public final class HmmTrainer {
  /** Ends the name of a sequence that was made from another, as at another speed. */
  public static final String COPY = " (a copy)";

  private static final int MOST_LABELS_SHOWN = 30;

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
    if (!survey.isLone() && !survey.usesByLabel().isEmpty()) {
      noteLabels();
    }
  }

  /** A label that is there by mistake, such as a folder's name, shows at once. */
  private void noteLabels() {
    List<String> shown = new ArrayList<>();
    survey.usesByLabel().entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .limit(MOST_LABELS_SHOWN)
        .forEach(label -> shown.add(label.getKey() + " (" + label.getValue() + ")"));
    int more = survey.usesByLabel().size() - shown.size();
    listener.note(
        "labels: "
            + String.join(", ", shown)
            + (more > 0 ? " and " + more + " commoner ones" : ""));
  }

  /** Starts a model and fits it: a lone HMM, or one for each label in the transcripts. */
  public Fit<HmmSet> fit(HmmOptions options) {
    Training job = job(options);
    requireDataFor(job.options());
    warnIfThin(job.options());
    data.fold(new LengthCheck(job.options(), null)::over, Boolean::logicalAnd);
    Fit<HmmSet> best = train(job, start(job, options.seed()));
    for (int restart = 1; restart < options.restarts(); restart++) {
      Fit<HmmSet> fit = train(job, start(job, options.seed() + restart));
      best = fit.logLikelihood() > best.logLikelihood() ? fit : best;
    }
    return refined(job, best)
        .withOptions(Map.of("start", Suggestions.spelling(options.start())))
        .withOptions(Map.of("restarts", Integer.toString(options.restarts())));
  }

  /** Fits from a given model, whose shape and zeros stay. */
  public Fit<HmmSet> fit(HmmOptions options, HmmSet given) {
    Training job = job(options);
    HmmSet start = forEachLabel(job, given);
    check(job, start);
    boolean kept = options.frozen().contains(Parameter.COVARIANCES) || options.iterations() == 0;
    HmmSet floored = kept ? start : start.map(hmm -> hmm.mapMixtures(job.floors()::apply));
    return refined(job, train(job, floored)).withOptions(Map.of("start", "init"));
  }

  /** Moves a model's means toward the data, as far as each component's frames warrant. */
  public Fit<HmmSet> adapt(HmmOptions options, HmmSet given) {
    Training job = job(options);
    HmmSet prior = forEachLabel(job, given);
    check(job, prior);
    return refined(job, BaumWelch.adapt(job, prior))
        .withOptions(Map.of("start", "adapt"))
        .withOptions(Map.of("prior-frames", Double.toString(options.priorFrames())));
  }

  /** A lone HMM, such as a background model, starts every label of labelled data. */
  private HmmSet forEachLabel(Training job, HmmSet given) {
    if (!given.isLone() || survey.isLone()) {
      return new HmmSet(
          given.hmms(), given.silence(), job.options().switchCost(given.switchCost()));
    }
    Hmm hmm = given.units().get(0);
    List<Hmm> copies = survey.framesByLabel().keySet().stream().map(hmm::withLabel).toList();
    return new HmmSet(
        copies, survey.silent() ? hmm.withLabel(setting.silenceLabel()) : null, job.switchCost());
  }

  private Training job(HmmOptions options) {
    double share = options.varianceFloor(setting.usualFloor());
    Floors floors =
        new Floors(
            survey.moments().variances(), share, options.smoothing(setting.usualSmoothing()));
    return new Training(data, survey, floors, options.forLabels(!survey.isLone()), listener);
  }

  private HmmSet start(Training job, long seed) {
    HmmOptions.Start method = job.options().start();
    boolean splits = method == HmmOptions.Start.AUTO || method == HmmOptions.Start.SPLIT;
    if (splits && (!survey.isLone() || job.options().topology() == Topology.LEFT_RIGHT)) {
      return FlatStart.start(job, setting, new Random(seed));
    }
    InputException.require(survey.isLone(), "HMMs for labels grow by splitting; leave `start` out");
    return new ClusterStart(job, seed).start(method);
  }

  private static Fit<HmmSet> train(Training job, HmmSet start) {
    return job.options().trainer() == HmmOptions.Trainer.EM || job.options().iterations() == 0
        ? BaumWelch.fit(job, start)
        : GradientTrainer.fit(job, start);
  }

  private static Fit<HmmSet> refined(Training job, Fit<HmmSet> fit) {
    boolean rivals = fit.model().hmms().size() > 1;
    if (!rivals) {
      job.options().refuse("without rival labels", "mmi");
    }
    return job.options().mmiIterations() > 0 ? MmiTrainer.refine(job, fit) : fit;
  }

  private void check(Training job, HmmSet given) {
    InputException.require(
        given.dimensions() == survey.dimensions(),
        "%s: frames have %d dimensions, but the model has %d; use the features that it was fitted on,"
            + " or if a matrix's columns are the frames, transpose it",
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

  /** Refuses a shape that is too large, or that the data cannot fill. */
  public void requireDataFor(HmmOptions options) {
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
    Map.Entry<String, Long> least = survey.thinnestLabel();
    InputException.require(
        least.getValue() >= gaussians,
        "%s: %d frames in all, but %d states of %d components need %d; add data, or lower `states` or `components`",
        survey.isLone() ? survey.describe() : "the label '" + least.getKey() + "'",
        least.getValue(),
        options.states(),
        options.components(),
        gaussians);
  }

  private void warnIfThin(HmmOptions options) {
    Map.Entry<String, Long> least = survey.thinnestLabel();
    warnIfThin(
        least.getKey(),
        least.getValue(),
        (long) options.states() * options.components(),
        options.covariance());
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
