package dev.earmark.model;

import dev.earmark.corpus.Entry;
import dev.earmark.feature.FeatureExtractor;
import dev.earmark.feature.Input;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.Internal;
import dev.earmark.internal.crf.Crf;
import dev.earmark.internal.feature.LiveFrontEnd;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.math.Limits;
import dev.earmark.internal.model.CrfFeatures;
import dev.earmark.internal.model.Doubts;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.label.SegmentControls;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A CRF with the features that it reads, and controls that shape its segments. */
public final class CrfModel implements Model {
  private static final long serialVersionUID = 1;

  // After a clear change of label, all paths agree on it within the longer of these two. The frames
  // are counted after those that the edge states of both labels take.
  private static final double SETTLING_SECONDS = 0.27;
  private static final int SETTLING_FRAMES = 9;

  private final CrfFeatures features;
  private final Crf crf;
  private final @Nullable String background;
  private final Provenance provenance;
  private final SegmentControls controls;

  /**
   * The background is the label that stands for "nothing here", if one does.
   *
   * @hidden
   */
  @Internal
  public CrfModel(
      CrfFeatures features, Crf crf, @Nullable String background, Provenance provenance) {
    this(features, crf, background, provenance, SegmentControls.NONE);
  }

  private CrfModel(
      CrfFeatures features,
      Crf crf,
      @Nullable String background,
      Provenance provenance,
      SegmentControls controls) {
    LiveFrontEnd frontEnd = features.frontEnd();
    InputException.require(
        frontEnd == null
            || frontEnd.dimensions() + features.hmmDimensions() == crf.shape().dimensions(),
        "the front end does not make the %d dimensions of the means",
        crf.shape().dimensions());
    InputException.require(
        background == null || crf.labels().contains(background),
        "the background '%s' is not one of the labels",
        String.valueOf(background));
    this.features = features;
    this.crf = crf;
    this.background = background;
    this.provenance = provenance;
    this.controls = controls;
  }

  @Override
  public CrfModel withControls(SegmentControls other) {
    other.requireFor(background);
    return new CrfModel(features, crf, background, provenance, other);
  }

  /**
   * What the CRF sees of an input.
   *
   * @hidden
   */
  @Internal
  public CrfFeatures features() {
    return features;
  }

  /**
   * The CRF and its weights.
   *
   * @hidden
   */
  @Internal
  public Crf crf() {
    return crf;
  }

  @Override
  public @Nullable FeatureExtractor frontEnd() {
    return features.frontEnd();
  }

  @Override
  public boolean can(Ability ability) {
    return ability == Ability.RANK
        || ability == Ability.SCORE_LABELS
        || (ability == Ability.LIVE && features.runsLive());
  }

  @Override
  public @Nullable String background() {
    return background;
  }

  @Override
  public List<String> labels() {
    return crf.labels();
  }

  @Override
  public Provenance provenance() {
    return provenance;
  }

  /**
   * The transition weights as {@code [from][to]}: minus infinity where forbidden. Where a label has
   * states for the edges of its segments, its own entry is for one segment that touches another.
   */
  public double[][] transitions() {
    return crf.transitions();
  }

  /**
   * How much more of a live recording is read before the end of a segment is passed on, if the
   * change is clear; a doubtful one waits until it is settled. Infinite if it cannot run live.
   */
  public double delaySeconds() {
    LiveFrontEnd frontEnd = features.frontEnd();
    if (frontEnd == null || !features.runsLive()) {
      return Double.POSITIVE_INFINITY;
    }
    int frames = frontEnd.delayFrames() + crf.shape().context() + 2 * frontEnd.liveBlockFrames();
    double hop = frontEnd.framing().hopSeconds();
    int edges = 2 * Arrays.stream(crf.shape().states().edgeFrames()).max().orElseThrow();
    return frames * hop
        + Math.max(SETTLING_SECONDS, (SETTLING_FRAMES + edges) * hop)
        + Math.max(controls.minGap(), 2 * controls.padding());
  }

  @Override
  public ModelDescription describe() {
    return new ModelDescription(
        "linear-chain CRF",
        "CRF, " + labels().size() + " labels",
        facts(),
        "This is log p(labels | recording): the closer to 0, the more the CRF agrees with the labels.",
        "Training cost per frame",
        List.of(),
        transitions());
  }

  private Map<String, Object> facts() {
    LiveFrontEnd frontEnd = features.frontEnd();
    return Json.object("features", frontEnd == null ? "matrix" : frontEnd.base().options().kind())
        .and("rate", frontEnd == null ? null : frontEnd.base().rateHz())
        .and("pitch", frontEnd != null && frontEnd.hasPitch())
        .and("hmm-models", features.hmms().size())
        .and("dimensions", crf.shape().dimensions())
        .and("hidden", crf.shape().hidden())
        .and("layers", crf.shape().layers().size())
        .and("context", crf.shape().context())
        .and("edge-frames", crf.shape().states().edgeFrames())
        .and("weights", crf.shape().weightCount())
        .and("background", background)
        .and("live-delay", features.runsLive() ? Math.round(100 * delaySeconds()) / 100.0 : null);
  }

  /** The best labelling. A {@code live()} pipe's segments are passed on soon after they end. */
  @Override
  public void tag(Input input, Listener listener, Consumer<Segment> sink) {
    boolean live = input.isRecording() && input.recording().isLive();
    InputException.require(
        !live || features.hmms().isEmpty(),
        "%s: a CRF that reads HMM scores needs two passes, so it cannot run live; give a file",
        input.name());
    LiveFrontEnd frontEnd = features.frontEnd();
    int liveBlock = live && frontEnd != null ? frontEnd.liveBlockFrames() : 0;
    read(input, listener, search -> search.tag(liveBlock, sink));
  }

  @Override
  public List<Segment> doubts(Input input, int most, Listener listener) {
    Doubts doubts = new Doubts(labels(), most);
    return doubts.finish(read(input, listener, search -> search.weigh(doubts)));
  }

  /** The {@link #doubts} in order of time, with the time between them under the empty label. */
  public void tagDoubts(Input input, int most, Listener listener, Consumer<Segment> sink) {
    Doubts doubts = new Doubts(labels(), most);
    Timeline timeline = read(input, listener, search -> search.weigh(doubts));
    Annotation stretches = Annotation.of(doubts.finish(timeline)).withBackground("");
    stretches.cover(timeline.duration(), Listener.SILENT).forEach(sink);
  }

  /** Passes on blocks of a matrix with each frame's probability of each label, and their times. */
  @Override
  public Timeline trace(Input input, Listener listener, Consumer<Frames> sink) {
    return read(input, listener, search -> search.marginals(sink));
  }

  @Override
  public List<Labelling> best(Input input, int count, Listener listener) {
    Limits.within("the number of paths", count, 1, 1000);
    return read(input, listener, search -> search.best(count));
  }

  @Override
  public List<Score> score(Entry entry, Listener listener) {
    return List.of(score(entry.input(), entry.annotation(), listener));
  }

  /**
   * Log p(labels | input), summed over the spans labelled {@code ?}. The time that the annotation
   * leaves out has the label that {@link #backgroundFor} gives.
   */
  public Score score(Input input, Annotation annotation, Listener listener) {
    Annotation known = annotation.withBackground(backgroundFor(annotation.background()));
    return read(input, listener, search -> search.likelihood(known, listener));
  }

  private <R> R read(Input input, Listener listener, Function<CrfSearch, R> use) {
    try (TimedFrames frames = features.frames(input.withColumns(provenance.columns()), listener)) {
      return use.apply(new CrfSearch(crf, frames, background, controls));
    } catch (InputException fault) {
      throw fault.in(input.name());
    }
  }
}
