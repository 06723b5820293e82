package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.Normalisation;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.hmm.Fit;
import dev.earmark.internal.hmm.FrameTraits;
import dev.earmark.internal.hmm.HmmTrainer;
import dev.earmark.internal.hmm.LengthCheck;
import dev.earmark.internal.hmm.Training;
import dev.earmark.internal.hmm.Transcript;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Limits;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.HmmModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A plan for fitting HMMs to a corpus. Set it up, then call {@link #fit} as often as needed. */
public final class HmmFitting {
  /** A fitted model, and how the fit went. */
  public record Result(HmmModel model, Training training) {}

  /** The usual number of clips that also train between pauses. */
  public static final int PAUSES = 300;

  /** Over the dimensions, the scale at which confidences are about right on unseen speakers. */
  private static final double SHARPNESS = 2.3;

  private final boolean byLabel;
  private final HmmOptions options;
  private FrontEndOptions frontEnd;
  private @Nullable HmmModel given;
  private boolean adapts;
  private boolean skipBad;
  private List<Double> speeds = List.of();
  private int pauses = PAUSES;
  private Engine engine = Engine.local();

  private HmmFitting(boolean byLabel, HmmOptions options) {
    this.byLabel = byLabel;
    this.options = options.forLabels(byLabel);
    frontEnd = byLabel ? forWords() : FrontEndOptions.defaults();
  }

  /**
   * A word's loudest frame says more about its level than the pauses around it do. What lies far
   * below that, or at the edges of the band, tells microphones apart rather than words.
   */
  private static FrontEndOptions forWords() {
    FrontEndOptions usual = FrontEndOptions.defaults();
    return usual
        .withNormalisation(new Normalisation(Normalisation.Level.PEAK, false, 50))
        .withBands(new MelBands(usual.bands().count(), 120, -300, 1));
  }

  /** One HMM for all the entries. */
  public static HmmFitting lone(HmmOptions options) {
    return new HmmFitting(false, options);
  }

  /** One HMM for each label, from the entries' classes, labelled spans or transcripts. */
  public static HmmFitting byLabel(HmmOptions options) {
    return new HmmFitting(true, options);
  }

  /** The frames to make from recordings. */
  public FrontEndOptions frontEnd() {
    return frontEnd;
  }

  /** Sets the frames to make from recordings. A model to start from brings its own. */
  public HmmFitting frontEnd(FrontEndOptions other) {
    frontEnd = other;
    return this;
  }

  /** Starts from a model, which supplies the shape, the covariance type and the front end. */
  public HmmFitting startingFrom(HmmModel model) {
    InputException.require(
        byLabel || model.hmms().units().size() == 1,
        "the model has an HMM for each label; add `by-label`");
    given = model;
    adapts = false;
    return this;
  }

  /** Adapts a model's means. A lone HMM serves as the prior of every label. */
  public HmmFitting adapting(HmmModel model) {
    startingFrom(model);
    adapts = true;
    return this;
  }

  /** Also trains on copies of the recordings played at these speeds, such as 0.9 and 1.1. */
  public HmmFitting perturbed(List<Double> factors) {
    for (double factor : factors) {
      InputException.require(
          factor >= 0.5 && factor <= 2, "a speed must be from 0.5 to 2, got %s", factor);
    }
    speeds = factors.stream().filter(factor -> factor != 1).toList();
    return this;
  }

  /** Sets about how many clips also train as copies between noisy pauses, in a new model. */
  public HmmFitting withPauses(int clips) {
    pauses = Limits.within("pauses", clips, 0, Integer.MAX_VALUE);
    return this;
  }

  /** Sets whether an unusable entry is left out with a warning. Otherwise it stops the fit. */
  public HmmFitting skippingBad(boolean skip) {
    skipBad = skip;
    return this;
  }

  /** Sets where the work runs. */
  public HmmFitting on(Engine other) {
    engine = other;
    return this;
  }

  /** Fits a model. */
  public Result fit(Corpus corpus, Listener listener) {
    return fitEach(corpus, List.of(options), listener).get(0);
  }

  /** Fits a model of every shape in both lists, on frames that are made once. */
  public List<Result> fitShapes(
      Corpus corpus, List<Integer> states, List<Integer> components, Listener listener) {
    List<HmmOptions> shapes = new ArrayList<>();
    for (int stateCount : states) {
      components.forEach(count -> shapes.add(options.withStates(stateCount).withComponents(count)));
    }
    return fitEach(corpus, shapes, listener);
  }

  /** The result with the lowest BIC. */
  public static Result best(List<Result> results) {
    return results.stream()
        .min(Comparator.comparingDouble(result -> result.training.bic()))
        .orElseThrow();
  }

  private List<Result> fitEach(Corpus corpus, List<HmmOptions> shapes, Listener listener) {
    List<Entry> entries = new ArrayList<>(corpus.entries());
    InputException.require(!entries.isEmpty(), "there are no inputs; give at least one");
    if (byLabel) {
      // Clips of one label then share their batches.
      entries.sort(Comparator.comparing(entry -> Objects.toString(entry.label(), "")));
    }
    FrontEnd own = given == null ? null : given.frontEnd();
    FrontEnd resolved = own != null ? own : engine.resolve(frontEnd, entries);
    HmmSet start = given == null ? null : given.hmms();
    HmmOptions longest =
        shapes.stream().max(Comparator.comparingInt(HmmOptions::states)).orElseThrow();
    FrameTraits setting = setting(resolved, entries.get(0).background());
    double padded =
        start == null && setting.levelDimensions() > 0 ? (double) pauses / entries.size() : 0;
    var loader = new HmmLoader(resolved, byLabel, speeds, padded, new LengthCheck(longest, start));
    try (Shards<Batch<Transcript>> data = engine.load(entries, loader, skipBad, listener)) {
      HmmTrainer trainer = new HmmTrainer(data, setting, listener);
      List<Result> results = new ArrayList<>();
      for (HmmOptions shape : shapes) {
        Fit fit =
            start == null
                ? trainer.fit(shape)
                : adapts ? trainer.adapt(shape, start) : trainer.fit(shape, start);
        double scale = fit.hmms().isLone() ? 1 : Math.min(1, SHARPNESS / fit.hmms().dimensions());
        var provenance =
            HmmProvenance.of(shape, fit, speeds, start == null ? "" : adapts ? "adapt" : "init");
        results.add(
            new Result(new HmmModel(resolved, fit.hmms(), scale, provenance), fit.training()));
      }
      return results;
    }
  }

  private FrameTraits setting(@Nullable FrontEnd resolved, String background) {
    if (resolved == null) {
      return new FrameTraits(byLabel ? 1e-3 : 1e-6, 0, 0, background);
    }
    FrontEndOptions made = resolved.options();
    if (made.kind() == FrontEndOptions.Kind.RAW) {
      return new FrameTraits(1e-8, 0, 0, background);
    }

    return new FrameTraits(
        1e-3, byLabel && given == null ? 0.25 : 0, made.levelDimensions(), background);
  }
}
