package dev.earmark.task;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.crf.CrfOptions;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.internal.audio.DecodedAudio;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.crf.Crf;
import dev.earmark.internal.crf.CrfTrainer;
import dev.earmark.internal.feature.LiveFrontEnd;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Limits;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.mix.Mixer;
import dev.earmark.internal.model.CrfFeatures;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.model.CrfModel;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Provenance;
import dev.earmark.optim.Fit;
import dev.earmark.optim.Optimizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Fits a CRF to a corpus. */
public final class CrfFitting extends Job<CrfFitting> {
  private static final long serialVersionUID = 1;

  /** Of each group of backgrounds, about this many samples are kept in memory. */
  private static final int BACKGROUND_SAMPLES = 1 << 25;

  private final CrfOptions options;
  private FrontEndOptions frontEnd = FrontEndOptions.defaults();
  private boolean pitch;
  private List<HmmModel> hmms = List.of();
  private @Nullable CrfModel given;
  private int copies;
  private transient List<Corpus> backgrounds = List.of();
  private boolean skipBad;

  private CrfFitting(CrfOptions options) {
    this.options = options;
  }

  /**
   * Labels come from each entry's annotation. If none has one, each entry has its class throughout.
   */
  public static CrfFitting of(CrfOptions options) {
    return new CrfFitting(options);
  }

  /** Sets the frames to make from recordings. Their normalisation is a {@link LiveFrontEnd}'s. */
  public CrfFitting frontEnd(FrontEndOptions other) {
    if (other.kind() != FrontEndOptions.Kind.RAW) {
      other.refuse(
          "on a CRF, which follows the loudness as it goes",
          "normalise",
          "subtract-mean",
          "noise-floor");
    }
    return with("features", copy -> copy.frontEnd = other);
  }

  /** Sets whether pitch and periodicity are features too. */
  public CrfFitting pitch(boolean wanted) {
    return with("pitch", copy -> copy.pitch = wanted);
  }

  /** Adds the frame scores of fitted HMMs to the features. The CRF's file will hold them. */
  public CrfFitting hmmScores(List<HmmModel> models) {
    return with("hmm", copy -> copy.hmms = List.copyOf(models));
  }

  /** Starts from a model, which supplies the labels, the shape and the features. */
  public CrfFitting startingFrom(CrfModel model) {
    return with("init", copy -> copy.given = model);
  }

  /**
   * Also trains on copies of each recording in random rooms, over generated noise and over sounds
   * from these groups, which are drawn from equally often.
   */
  public CrfFitting mixing(int copiesOfEach, List<Corpus> groups) {
    return with(
        "mix",
        copy -> {
          copy.copies = Limits.within("the number of mixed copies", copiesOfEach, 0, 1000);
          copy.backgrounds = List.copyOf(groups);
        });
  }

  /** Sets whether an unusable entry is left out with a warning. Otherwise it stops the fit. */
  public CrfFitting skippingBad(boolean skip) {
    return with("skip-bad", copy -> copy.skipBad = skip);
  }

  /** Fits a model. */
  public Fit<CrfModel> fit(Corpus corpus, Listener listener) {
    return DecodedAudio.keptDuring(() -> run(corpus, listener));
  }

  private Fit<CrfModel> run(Corpus corpus, Listener listener) {
    InputException.require(corpus.size() > 0, "there are no inputs; give at least one");
    CrfModel start = given;
    List<String> columns =
        start != null ? start.provenance().columns() : corpus.checkMatrices(listener);
    List<Entry> entries = withColumns(corpus, columns);
    if (start != null) {
      InputException.require(
          !has("hmm") && !has("pitch"),
          "a starting model brings its own features; leave out `pitch` and `hmm`");
      LiveFrontEnd theirs = start.features().frontEnd();
      if (theirs != null) {
        frontEnd.requireSameAs(theirs.base().options());
      } else {
        frontEnd.requireUsed(false);
      }
    }

    String unlabelled = entries.get(0).background();
    boolean byClass =
        entries.stream().allMatch(entry -> entry.reference() == Entry.Reference.LABEL)
            && entries.stream().map(Entry::label).distinct().count() > 1;
    var truth =
        new CrfLoader.Truth(byClass, start != null ? start.backgroundFor(unlabelled) : null);
    List<Segment> segments = start != null ? List.of() : segments(entries, truth);
    List<String> labels = start != null ? start.labels() : labels(segments, unlabelled);
    CrfFeatures features =
        start != null ? start.features() : features(entries, truth, segments, listener);
    var loader = new CrfLoader(features, labels, truth, mixing(features));
    try (Shards<Batch<short[]>> data = engine().load(entries, loader, skipBad, listener)) {
      CrfTrainer trainer = new CrfTrainer(data, optionsForEngine(), listener);
      Fit<Crf> fit =
          start != null
              ? trainer.refit(start.crf())
              : trainer.fit(used(labels, data), features.areSpectra());
      String own = fit.model().labels().contains(unlabelled) ? unlabelled : null;
      String background = start != null ? start.background() : own;
      Fit<Crf> made = fit.withOptions(settings());
      return made.withModel(
          new CrfModel(
              features, fit.model(), background, Provenance.of(made).withColumns(columns)));
    }
  }

  /** A cluster shares out full passes, but minibatches would all come to the driver. */
  private CrfOptions optionsForEngine() {
    return engine().isLocal() || options.optimizer() != null
        ? options
        : options.withOptimizer(Optimizer.LBFGS);
  }

  private CrfFeatures features(
      List<Entry> entries, CrfLoader.Truth truth, List<Segment> segments, Listener listener) {
    FrontEnd theirs = hmms.isEmpty() ? null : hmms.get(0).frontEnd();
    FrontEndOptions wanted = frontEnd;
    if (theirs != null) {
      wanted = frontEnd.rateHz() == 0 ? frontEnd.withRateHz(theirs.rateHz()) : frontEnd;
    } else if (frontEnd.kind() != FrontEndOptions.Kind.RAW
        && entries.stream().anyMatch(Rates::isRecording)) {
      double[] lengths =
          segments.stream().mapToDouble(Segment::duration).filter(length -> length > 0).toArray();
      wanted = new FrontEndChoice(frontEnd, lengths).choose(engine(), entries, truth, listener);
    }
    FrontEnd resolved = engine().resolve(wanted, entries, listener);
    if (resolved != null && resolved.options().kind() != FrontEndOptions.Kind.RAW) {
      listener.note(FrontEndChoice.describe(resolved));
    }
    InputException.require(
        resolved != null || !pitch, "`pitch` needs recordings, but the inputs are matrices");
    return new CrfFeatures(
        resolved == null ? null : new LiveFrontEnd(resolved.options(), pitch), hmms);
  }

  /** The segments that have a label, and for each entry a point with its background's. */
  private List<Segment> segments(List<Entry> entries, CrfLoader.Truth truth) {
    Engine.Work<List<Segment>> work =
        (entry, listener) -> {
          Annotation annotation = truth.of(entry);
          Set<String> labels = annotation.labels();
          List<Segment> own = new ArrayList<>(annotation.segments());
          own.removeIf(segment -> !labels.contains(segment.label()));
          own.add(new Segment(0, 0, annotation.background()));
          return own;
        };
    List<Segment> all = new ArrayList<>();
    Result.eachValue(engine().map(entries, work), all::addAll);
    return all;
  }

  /** The labels in order, and last the background, which may turn out to have no frames. */
  private static List<String> labels(List<Segment> segments, String unlabelled) {
    SortedSet<String> found = new TreeSet<>();
    segments.forEach(segment -> found.add(segment.label()));
    found.remove(unlabelled);
    InputException.require(
        found.size() < Limits.LABELS,
        "there are %d different labels, but the limit is %d; merge some with `map-label`",
        found.size() + 1,
        Limits.LABELS);
    List<String> labels = new ArrayList<>(found);
    labels.add(unlabelled);
    return labels;
  }

  /** The labels, without the background if no frame has it. */
  private static List<String> used(List<String> labels, Shards<Batch<short[]>> data) {
    int last = labels.size() - 1;
    boolean any = data.fold(batch -> has(batch, last), Boolean::logicalOr);
    return any ? labels : labels.subList(0, last);
  }

  private static boolean has(Batch<short[]> batch, int label) {
    for (var sequence : batch.sequences()) {
      for (short target : sequence.target()) {
        if (target == label) {
          return true;
        }
      }
    }
    return false;
  }

  private CrfLoader.@Nullable Mixing mixing(CrfFeatures features) {
    LiveFrontEnd made = features.frontEnd();
    if (copies == 0 && !backgrounds.isEmpty()) {
      throw InputException.noEffect("noise", "with `mix 0`");
    }
    if (copies == 0) {
      return null;
    }
    if (made == null) {
      throw InputException.of("`mix` needs recordings, but the inputs are matrices; leave it out");
    }
    int rateHz = made.base().rateHz();
    List<List<float[]>> groups = new ArrayList<>();
    for (Corpus group : backgrounds) {
      int most = Math.max(5 * rateHz, BACKGROUND_SAMPLES / group.size());
      List<Entry> sounds = evenSample(group.entries(), BACKGROUND_SAMPLES / most);
      groups.add(Parallel.map(sounds.size(), index -> opening(sounds.get(index), rateHz, most)));
    }
    return new CrfLoader.Mixing(new Mixer(rateHz, groups), copies, options.seed());
  }

  private static float[] opening(Entry entry, int rateHz, int most) {
    Recording recording = entry.input().recording();
    try (SampleBlocks spans = recording.spans(rateHz, SampleBlocks.Cut.BLOCKS, Listener.SILENT)) {
      float[] samples = CrfLoader.extended(new float[0], spans, most);
      return Arrays.copyOf(samples, Math.min(most, samples.length));
    }
  }

  private Map<String, String> settings() {
    Map<String, String> used = new LinkedHashMap<>();
    if (given != null) {
      used.put("start", "init");
    }
    if (copies > 0) {
      used.put("mix", Integer.toString(copies));
    }
    return used;
  }
}
