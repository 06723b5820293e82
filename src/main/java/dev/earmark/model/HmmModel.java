package dev.earmark.model;

import static dev.earmark.math.InputException.require;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FeatureExtractor;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.Input;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.Internal;
import dev.earmark.internal.chain.Span;
import dev.earmark.internal.hmm.Recogniser;
import dev.earmark.internal.hmm.Sampler;
import dev.earmark.internal.model.Decoding;
import dev.earmark.internal.model.Examination;
import dev.earmark.internal.screen.Reference;
import dev.earmark.label.Segment;
import dev.earmark.label.SegmentControls;
import dev.earmark.label.SegmentEditor;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.screen.Screening;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lone GMM-HMM, or one for each label, with the front end that makes its frames. */
public abstract sealed class HmmModel implements Model permits LoneHmmModel, LabelHmmModel {
  private static final long serialVersionUID = 2;

  /** All that a model is made from. */
  record Parts(
      @Nullable FrontEnd frontEnd,
      HmmSet hmms,
      double confidenceScale,
      Provenance provenance,
      SegmentControls controls,
      Reference reference)
      implements Serializable {
    Parts(
        @Nullable FrontEnd frontEnd,
        HmmSet hmms,
        double confidenceScale,
        Provenance provenance,
        SegmentControls controls) {
      this(frontEnd, hmms, confidenceScale, provenance, controls, Reference.NONE);
    }

    HmmModel model() {
      return hmms.isLone() ? new LoneHmmModel(this) : new LabelHmmModel(this);
    }
  }

  final Parts parts;
  final transient Recogniser recogniser;

  HmmModel(Parts parts) {
    this.parts = parts;
    recogniser = new Recogniser(parts.hmms, parts.confidenceScale);
  }

  /**
   * Puts a model together.
   *
   * @param frontEnd null for a model that reads only frame matrices
   * @param confidenceScale multiplies log-likelihoods before they become confidences
   */
  public static HmmModel of(
      @Nullable FrontEnd frontEnd, HmmSet hmms, double confidenceScale, Provenance provenance) {
    InputException.require(
        frontEnd == null || frontEnd.dimensions() == hmms.dimensions(),
        "the front end does not make the %d dimensions of the means",
        hmms.dimensions());
    InputException.require(
        confidenceScale > 0 && confidenceScale <= 1,
        "confidence-scale must be above 0 and at most 1");
    return new Parts(frontEnd, hmms, confidenceScale, provenance, SegmentControls.NONE).model();
  }

  @Override
  public @Nullable FrontEnd frontEnd() {
    return parts.frontEnd;
  }

  /** The HMMs and their parameters. */
  public HmmSet hmms() {
    return parts.hmms;
  }

  /** What multiplies log-likelihoods before they become confidences. */
  public double confidenceScale() {
    return parts.confidenceScale;
  }

  @Override
  public Provenance provenance() {
    return parts.provenance;
  }

  @Override
  public @Nullable String background() {
    Hmm silence = hmms().silence();
    return silence == null ? null : silence.label();
  }

  @Override
  public ModelDescription describe() {
    List<Hmm> all = hmms().hmms();
    IntSummaryStatistics states = all.stream().mapToInt(Hmm::states).summaryStatistics();
    String range = states.getMin() == states.getMax() ? "" : states.getMin() + " to ";
    String size = range + states.getMax() + " × " + all.get(0).mixtures().get(0).components();
    return new ModelDescription(
        "GMM-HMM",
        all.size() == 1 ? size + " GMM-HMM" : all.size() + " HMMs, " + size,
        Map.of("parameters", hmms().parameters()),
        scoreMeaning(),
        "Negative log-likelihood per frame",
        hmms().units(),
        new double[0][]);
  }

  String scoreMeaning() {
    return "The higher the log-likelihood per frame, the better the model fits a recording.";
  }

  @Override
  public HmmModel withControls(SegmentControls controls) {
    if (controls.backgroundPenalty() != 0) {
      throw InputException.noEffect("sensitivity", "on HMMs");
    }
    controls.requireFor(background());
    return new Parts(frontEnd(), hmms(), confidenceScale(), provenance(), controls, reference())
        .model();
  }

  /**
   * What it remembers of its normal recordings.
   *
   * @hidden
   */
  @Internal
  public Reference reference() {
    return parts.reference;
  }

  /**
   * This model with another memory of normal recordings.
   *
   * @hidden
   */
  @Internal
  public HmmModel withReference(Reference reference) {
    return new Parts(frontEnd(), hmms(), confidenceScale(), provenance(), parts.controls, reference)
        .model();
  }

  /**
   * Scores and profiles, under a lone HMM, frames that were made for its fit.
   *
   * @hidden
   */
  @Internal
  public Examination examine(Frames frames, Decoding decoding) {
    throw Ability.SCREEN.lacking();
  }

  /** How unusual a recording is under a lone HMM, and what is odd about it. */
  public Screening screen(Recording recording) {
    require(Ability.SCREEN);
    return score(Input.of(recording), Listener.SILENT).get(0).screening();
  }

  /** A name for every state: its number, after its HMM's label if that has one. */
  public List<String> stateNames() {
    List<String> names = new ArrayList<>();
    for (Hmm hmm : hmms().units()) {
      for (int state = 0; state < hmm.states(); state++) {
        names.add((hmm.label().isEmpty() ? "" : hmm.label() + "/") + state);
      }
    }
    return names;
  }

  /** The log-likelihood of a recording under a lone HMM, or under the best of several. */
  public double logLikelihood(Recording recording) {
    return logLikelihood(Input.of(recording));
  }

  /** The same for a matrix {@code [frame][dimension]}. */
  public double logLikelihood(double[][] frames) {
    return logLikelihood(Input.of(Frames.ofRows(frames)));
  }

  /** The same for any input. Unlike {@link #score}, it spends no time on screening. */
  public double logLikelihood(Input input) {
    return highest(likelihoods(input, Listener.SILENT));
  }

  static double highest(List<Score> scores) {
    double best = Double.NEGATIVE_INFINITY;
    for (Score score : scores) {
      best = Math.max(best, score.logLikelihood());
    }
    return best;
  }

  @Override
  public List<Score> score(Entry entry, Listener listener) {
    return score(entry.input(), listener);
  }

  /**
   * A score for each HMM. A lone HMM scores every frame, and screens the input; HMMs for labels
   * leave out digital silence at either end. An input that no HMM can explain is refused.
   */
  public List<Score> score(Input input, Listener listener) {
    return likelihoods(input, listener);
  }

  private List<Score> likelihoods(Input input, Listener listener) {
    List<Score> scores = scoreAny(input, listener);
    if (highest(scores) == Double.NEGATIVE_INFINITY) {
      throw noPath(input, scores.get(0).frames());
    }
    return scores;
  }

  /** The part of an input that is scored. */
  abstract Input scoredPart(Input input);

  List<Score> scoreAny(Input input, Listener listener) {
    Recogniser.Scores found = read(scoredPart(input), listener, recogniser::score);
    List<Score> scores = new ArrayList<>();
    for (Hmm hmm : hmms().hmms()) {
      scores.add(new Score(hmm.label(), found.frames(), found.logLikelihoods()[scores.size()]));
    }
    return scores;
  }

  @Override
  public List<Score> scoreAgainst(HmmModel background, Input input, Listener listener) {
    background.requireBackgroundOf(this);
    requireSameFrames(hmms().dimensions() == background.hmms().dimensions());
    Input same = background.scoredPart(scoredPart(input));
    List<Score> scores = score(same, listener);
    double base = highest(background.likelihoods(same, Listener.SILENT));
    return scores.stream()
        .map(
            own ->
                new Score(own.label(), own.frames(), own.logLikelihood() - base, own.screening()))
        .toList();
  }

  /**
   * Refuses to be the background of a model that makes other frames.
   *
   * @hidden
   */
  @Internal
  public void requireBackgroundOf(Model model) {
    FrontEnd own = frontEnd();
    FeatureExtractor theirs = model.frontEnd();
    requireSameFrames(own == null || theirs == null || theirs.agreesWith(own));
  }

  private static void requireSameFrames(boolean same) {
    InputException.require(
        same,
        "the model and its background read different frames, so their likelihoods do not compare;"
            + " make the model from the background, with `adapt`");
  }

  /** The times of a known sequence of labels, and of the silences around them. */
  public List<Segment> align(Input input, List<String> transcript, Listener listener) {
    throw Ability.ALIGN.lacking();
  }

  /** A lone HMM's state path, or the best sequence of labels. */
  @Override
  public void tag(Input input, Listener listener, Consumer<Segment> sink) {
    SegmentEditor editor = new SegmentEditor(parts.controls, background(), sink);
    decode(input, listener, labels(), recogniser::decode, editor);
    editor.finish();
  }

  /** The best state path, labelled with {@link #stateNames}. */
  @Override
  public void tagStates(Input input, Listener listener, Consumer<Segment> sink) {
    decode(input, listener, stateNames(), recogniser::decodeStates, sink);
  }

  private void decode(
      Input input,
      Listener listener,
      List<String> names,
      BiPredicate<FrameStream, Consumer<Span>> decoder,
      Consumer<Segment> sink) {
    walk(
        input,
        listener,
        frames ->
            decoder.test(
                frames, span -> sink.accept(Spans.segment(span, names, frames.timeline()))));
  }

  /** The last column is each frame's log-likelihood given the earlier frames. */
  @Override
  public Timeline trace(Input input, Listener listener, Consumer<Frames> sink) {
    return walk(input, listener, frames -> recogniser.trace(frames, sink));
  }

  @Override
  public List<String> traceColumns() {
    return Stream.concat(stateNames().stream(), Stream.of("the log-likelihood")).toList();
  }

  /** Draws a sequence from the HMM at an index of {@link HmmSet#hmms}. */
  public FrameStream sample(int hmm, long frames, Random random) {
    return new Sampler(hmms().hmms().get(hmm), frames, random);
  }

  /** Runs a search over the frames, and refuses the input if that finds no path. */
  private Timeline walk(Input input, Listener listener, Predicate<TimedFrames> search) {
    return read(
        input,
        listener,
        frames -> {
          if (!search.test(frames)) {
            throw noPath(input, frames.timeline().frames());
          }
          return frames.timeline();
        });
  }

  <R> R read(Input input, Listener listener, Function<TimedFrames, R> use) {
    return read(input, own -> own.frames(frontEnd(), listener), use);
  }

  <R> R read(Input input, Function<Input, TimedFrames> open, Function<TimedFrames, R> use) {
    try (TimedFrames frames = open.apply(input.withColumns(provenance().columns()))) {
      return use.apply(frames);
    } catch (InputException fault) {
      throw fault.in(input.name());
    }
  }

  InputException noPath(Input input, long frames) {
    return noPath(
        input, frames, hmms().hmms().stream().mapToInt(Hmm::shortest).min().orElseThrow());
  }

  static InputException noPath(Input input, long frames, int needed) {
    return frames < needed
        ? InputException.of(
            "%s: %d frames, but the model needs %d; use a longer clip, or fit with fewer `states`",
            input.name(), frames, needed)
        : InputException.of(
            "%s: no path through the model explains its %d frames; use a model fitted on such data",
            input.name(), frames);
  }

  /** The tables are made again after deserialisation. */
  Object readResolve() {
    return parts.model();
  }
}
