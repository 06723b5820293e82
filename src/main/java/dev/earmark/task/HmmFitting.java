package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.Normalisation;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.audio.DecodedAudio;
import dev.earmark.internal.hmm.FrameTraits;
import dev.earmark.internal.hmm.HmmTrainer;
import dev.earmark.internal.hmm.LengthCheck;
import dev.earmark.internal.hmm.Transcript;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Provenance;
import dev.earmark.model.Score;
import dev.earmark.optim.Fit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fits a lone HMM, or one for each label, to a corpus. */
public final class HmmFitting extends Job<HmmFitting> {
  private static final long serialVersionUID = 1;

  /** Over the dimensions, the scale at which confidences are about right on unseen speakers. */
  private static final double SHARPNESS = 2.3;

  private boolean byLabel;
  private final HmmOptions options;
  private FrontEndOptions frontEnd = FrontEndOptions.defaults();
  private @Nullable HmmModel given;
  private boolean skipBad;

  private HmmFitting(boolean byLabel, HmmOptions options) {
    this.byLabel = byLabel;
    this.options = options;
  }

  /** One HMM for all the entries. */
  public static HmmFitting lone(HmmOptions options) {
    return new HmmFitting(false, options);
  }

  /** One HMM for each label, from the entries' classes, labelled spans or transcripts. */
  public static HmmFitting byLabel(HmmOptions options) {
    return new HmmFitting(true, options);
  }

  /** With these frames. Whatever they do not set is chosen to suit the model. */
  public HmmFitting frontEnd(FrontEndOptions other) {
    return with("features", copy -> copy.frontEnd = other);
  }

  /** From a model, which supplies the shape, the front end and any labels. */
  public HmmFitting startingFrom(HmmModel model) {
    return from("init", model);
  }

  /** Adapts a model's means. A lone HMM serves as the prior of every label. */
  public HmmFitting adapting(HmmModel model) {
    return from("adapt", model);
  }

  private HmmFitting from(String setting, HmmModel model) {
    InputException.require(given == null, "`init` and `adapt` exclude each other; give one");
    return with(
        setting,
        copy -> {
          copy.given = model;
          copy.byLabel |= model.hmms().units().size() > 1;
        });
  }

  /** Whether an unusable entry is left out with a warning. Otherwise it stops the fit. */
  public HmmFitting skippingBad(boolean skip) {
    return with("skip-bad", copy -> copy.skipBad = skip);
  }

  /** Whether the fit reads the entries' labels. */
  public boolean isByLabel() {
    return byLabel;
  }

  /** Fits a model. Of a range of shapes, it keeps the one with the lowest BIC. */
  public Fit<HmmModel> fit(Corpus corpus, Listener listener) {
    return Fit.best(fitShapes(corpus, listener));
  }

  /**
   * Fits a model of every shape in the options' ranges, on frames that are made once. The best lone
   * HMM also remembers what the recordings are like, so that it can tell unusual ones.
   */
  public List<Fit<HmmModel>> fitShapes(Corpus corpus, Listener listener) {
    return DecodedAudio.keptDuring(() -> fitShapes(corpus, listener, null));
  }

  /** The same. A lone HMM also puts the score of each entry that it was fitted to, by its id. */
  List<Fit<HmmModel>> fitShapes(
      Corpus corpus, Listener listener, @Nullable Map<String, Score> scores) {
    check();
    List<String> columns =
        given != null ? given.provenance().columns() : corpus.checkMatrices(listener);
    List<Entry> entries = withColumns(corpus, columns);
    InputException.require(!entries.isEmpty(), "there are no inputs; give at least one");
    if (byLabel) {
      // Clips of one label then share their batches.
      entries.sort(Comparator.comparing(entry -> Objects.toString(entry.label(), "")));
    }
    FrontEnd own = given == null ? null : given.frontEnd();
    FrontEnd resolved =
        own != null
            ? own
            : engine().resolve(byLabel ? frontEnd.over(forWords()) : frontEnd, entries, listener);
    FrameTraits traits = traits(resolved, entries.get(0).background());
    if (options.has("pauses")
        && (traits.levelDimensions() == 0
            || entries.stream().allMatch(entry -> entry.reference() == Entry.Reference.SPANS))) {
      throw InputException.noEffect("pauses", "without clips that have a loudness");
    }
    if (resolved == null) {
      options.refuse("on frame matrices", "speeds");
    }
    List<HmmOptions> shapes = options.forLabels(byLabel).shapes();
    HmmOptions largest = shapes.get(shapes.size() - 1);
    HmmSet start = given == null ? null : given.hmms();
    double padded =
        start == null && traits.levelDimensions() > 0
            ? (double) options.pauses() / entries.size()
            : 0;
    var loader =
        new HmmLoader(resolved, byLabel, options.speeds(), padded, new LengthCheck(largest, start));
    LoneShards lone = byLabel ? null : new LoneShards(engine(), entries, loader, skipBad, listener);
    try (Shards<Batch<Transcript>> data =
        lone != null ? lone : engine().load(entries, loader, skipBad, listener)) {
      HmmTrainer trainer = new HmmTrainer(data, traits, listener);
      if (start == null) {
        trainer.requireDataFor(largest);
      }
      List<Fit<HmmModel>> fits = new ArrayList<>();
      for (HmmOptions shape : shapes) {
        Fit<HmmSet> fit =
            start == null
                ? trainer.fit(shape)
                : has("adapt") ? trainer.adapt(shape, start) : trainer.fit(shape, start);
        double scale = byLabel ? Math.min(1, SHARPNESS / fit.model().dimensions()) : 1;
        fits.add(
            fit.withModel(
                HmmModel.of(
                    resolved, fit.model(), scale, Provenance.of(fit).withColumns(columns))));
      }
      if (lone != null) {
        HmmModel best = addReference(fits, lone, listener);
        if (scores != null) {
          scores.putAll(lone.scores(best));
        }
      }
      return fits;
    }
  }

  /** Gives the best of the fits its reference, and returns its model. */
  private static HmmModel addReference(
      List<Fit<HmmModel>> fits, LoneShards data, Listener listener) {
    Fit<HmmModel> best = Fit.best(fits);
    HmmModel model = best.model().withReference(data.reference(best.model()));
    model.reference().caveat().ifPresent(listener::note);
    fits.set(fits.indexOf(best), best.withModel(model));
    return model;
  }

  /** Refuses the settings that would have no effect, or that the starting model contradicts. */
  void check() {
    if (!byLabel) {
      options.refuse("without `by-label`", "mmi", "switch-cost", "pauses");
    }
    options.requireUsed(has("adapt"));
    if (given != null) {
      options.requireShapeOf(given.hmms());
      FrontEnd own = given.frontEnd();
      if (own != null) {
        frontEnd.requireSameAs(own.options());
      }
    }
  }

  /**
   * A word's loudest frame says more about its level than the pauses around it do. What lies far
   * below that, or at the edges of the band, tells microphones apart rather than words.
   */
  private static FrontEndOptions forWords() {
    return FrontEndOptions.defaults()
        .withLevel(Normalisation.Level.PEAK)
        .withFloorDb(50)
        .withLowHz(120)
        .withHighHz(-300);
  }

  private FrameTraits traits(@Nullable FrontEnd resolved, String background) {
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
