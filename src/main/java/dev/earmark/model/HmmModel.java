package dev.earmark.model;

import static dev.earmark.math.InputException.require;

import dev.earmark.audio.Recording;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.Input;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.chain.Span;
import dev.earmark.internal.hmm.Recogniser;
import dev.earmark.internal.hmm.Sampler;
import dev.earmark.internal.hmm.Transcript;
import dev.earmark.label.Segment;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A lone GMM-HMM, or one for each label, with the front end that makes its frames. */
public final class HmmModel implements Model {
  private static final long serialVersionUID = 1;

  /**
   * Alignment first drops paths this far behind for each dimension, and widens if none survives.
   */
  private static final double BEAM = 100;

  private final @Nullable FrontEnd frontEnd;
  private final HmmSet hmms;
  private final double confidenceScale;
  private final Provenance provenance;
  private final transient Recogniser recogniser;

  /**
   * Puts a model together.
   *
   * @param frontEnd null for a model that reads only frame matrices
   * @param confidenceScale multiplies log-likelihoods before they become confidences
   */
  public HmmModel(
      @Nullable FrontEnd frontEnd, HmmSet hmms, double confidenceScale, Provenance provenance) {
    require(
        frontEnd == null || frontEnd.dimensions() == hmms.dimensions(),
        "the front end does not make the %d dimensions of the means",
        hmms.dimensions());
    require(
        confidenceScale > 0 && confidenceScale <= 1,
        "confidence-scale must be above 0 and at most 1");
    this.frontEnd = frontEnd;
    this.hmms = hmms;
    this.confidenceScale = confidenceScale;
    this.provenance = provenance;
    recogniser = new Recogniser(hmms, confidenceScale);
  }

  /** The front end, or null if the model reads only frame matrices. */
  public @Nullable FrontEnd frontEnd() {
    return frontEnd;
  }

  /** The HMMs and their parameters. */
  public HmmSet hmms() {
    return hmms;
  }

  /** What multiplies log-likelihoods before they become confidences. */
  public double confidenceScale() {
    return confidenceScale;
  }

  @Override
  public Provenance provenance() {
    return provenance;
  }

  @Override
  public List<String> labels() {
    return hmms.isLone() ? stateNames() : hmms.units().stream().map(Hmm::label).toList();
  }

  /** A name for every state: its number, after its HMM's label if that has one. */
  public List<String> stateNames() {
    List<String> names = new ArrayList<>();
    for (Hmm hmm : hmms.units()) {
      for (int state = 0; state < hmm.states(); state++) {
        names.add(hmms.isLone() ? Integer.toString(state) : hmm.label() + "/" + state);
      }
    }
    return names;
  }

  /** The log-likelihood of a recording under a lone HMM, or under the best of several. */
  public double logLikelihood(Recording recording) {
    return best(score(Input.of(recording), Listener.SILENT));
  }

  /** The same for a matrix {@code [frame][dimension]}. */
  public double logLikelihood(double[][] frames) {
    return best(score(Input.of(Frames.ofRows(frames)), Listener.SILENT));
  }

  private static double best(List<Score> scores) {
    double best = Double.NEGATIVE_INFINITY;
    for (Score score : scores) {
      best = Math.max(best, score.logLikelihood());
    }
    return best;
  }

  /**
   * A score for each HMM. A lone HMM scores every frame; HMMs for labels leave out digital silence
   * at either end. An input that no HMM can explain is refused.
   */
  public List<Score> score(Input input, Listener listener) {
    List<Score> scores = scoreAny(input, listener);
    if (best(scores) == Double.NEGATIVE_INFINITY) {
      throw noPath(input, scores.get(0).frames(), shortest());
    }
    return scores;
  }

  private List<Score> scoreAny(Input input, Listener listener) {
    Recogniser.Scores found = read(unpadded(input), listener, recogniser::score);
    List<Score> scores = new ArrayList<>();
    for (Hmm hmm : hmms.hmms()) {
      scores.add(new Score(hmm.label(), found.frames(), found.logLikelihoods()[scores.size()]));
    }
    return scores;
  }

  private Input unpadded(Input input) {
    return hmms.isLone() ? input : input.map(Recording::withoutPadding);
  }

  /** As {@link #score}, less the log-likelihood of the same frames under a background model. */
  public List<Score> scoreAgainst(HmmModel background, Input input, Listener listener) {
    FrontEnd other = background.frontEnd;
    require(
        hmms.dimensions() == background.hmms.dimensions()
            && (frontEnd == null
                || other == null
                || (frontEnd.framing().equals(other.framing())
                    && frontEnd.options().kind() == other.options().kind())),
        "the two models read different frames; fit both with the same `features` and `rate`");
    Input same = background.unpadded(unpadded(input));
    List<Score> scores = score(same, listener);
    double base = best(background.score(same, Listener.SILENT));
    return scores.stream()
        .map(own -> new Score(own.label(), own.frames(), own.logLikelihood() - base))
        .toList();
  }

  /** Names a clip. */
  public Classification classify(Recording recording) {
    return classify(Input.of(recording), Listener.SILENT);
  }

  /** Names a clip or a matrix. If no HMM can explain it, a warning says why. */
  public Classification classify(Input input, Listener listener) {
    require(
        !hmms.isLone(), "a lone HMM has no labels to choose from; fit the model with `by-label`");
    List<Score> scores = scoreAny(input, listener);
    if (best(scores) == Double.NEGATIVE_INFINITY) {
      listener.warn(String.valueOf(noPath(input, scores.get(0).frames(), shortest()).getMessage()));
    }
    return Classification.of(scores, confidenceScale);
  }

  /** A lone HMM's state path, or the best sequence of labels. */
  @Override
  public void tag(Input input, Listener listener, Consumer<Segment> sink) {
    segments(input, listener, labels(), recogniser::decode, sink);
  }

  /** The best state path, labelled with {@link #stateNames}. */
  public void tagStates(Input input, Listener listener, Consumer<Segment> sink) {
    segments(input, listener, stateNames(), recogniser::decodeStates, sink);
  }

  private void segments(
      Input input,
      Listener listener,
      List<String> names,
      BiPredicate<FrameStream, Consumer<Span>> decoder,
      Consumer<Segment> sink) {
    read(
        input,
        listener,
        frames -> {
          if (!decoder.test(frames, span -> sink.accept(segment(span, names, frames.timeline())))) {
            throw noPath(input, frames.timeline().frames(), shortest());
          }
          return true;
        });
  }

  /** The times of a known sequence of labels, and of the silences around them. */
  public List<Segment> align(Input input, List<String> transcript, Listener listener) {
    require(!hmms.isLone(), "a lone HMM has no labels to align; fit the model with `by-label`");
    Transcript spoken = new Transcript(transcript, true);
    List<String> names = labels();
    for (double beam : new double[] {BEAM, 20 * BEAM, Double.POSITIVE_INFINITY}) {
      List<Span> spans = new ArrayList<>();
      Timeline timeline =
          read(
              input,
              beam == BEAM ? listener : Listener.SILENT,
              frames -> {
                WordEdges edges = new WordEdges(frames, frontEnd);
                if (!recogniser.align(edges, spoken, beam * hmms.dimensions(), spans::add)) {
                  spans.clear();
                }
                edges.tighten(spans, hmms.hmms().size());
                return frames.timeline();
              });
      if (!spans.isEmpty()) {
        return spans.stream().map(span -> segment(span, names, timeline)).toList();
      }
      if (timeline.frames() < hmms.shortest(spoken)) {
        throw noPath(input, timeline.frames(), hmms.shortest(spoken));
      }
    }
    throw InputException.of("%s: no path spells the transcript; check both", input.name());
  }

  /**
   * Passes on blocks of a matrix with a row for each frame: the posterior of each of {@link
   * #stateNames}, then the frame's log-likelihood given the earlier frames. Returns their times.
   */
  @Override
  public Timeline trace(Input input, Listener listener, Consumer<Frames> sink) {
    return read(
        input,
        listener,
        frames -> {
          if (!recogniser.trace(frames, sink)) {
            throw noPath(input, frames.timeline().frames(), shortest());
          }
          return frames.timeline();
        });
  }

  /** Draws a sequence from the HMM at an index of {@link HmmSet#hmms}. */
  public FrameStream sample(int hmm, long frames, Random random) {
    return new Sampler(hmms.hmms().get(hmm), frames, random);
  }

  private <R> R read(Input input, Listener listener, Function<TimedFrames, R> use) {
    try (TimedFrames frames = input.frames(frontEnd, listener)) {
      return use.apply(frames);
    } catch (InputException fault) {
      throw fault.in(input.name());
    }
  }

  private static Segment segment(Span span, List<String> names, Timeline timeline) {
    return new Segment(
        timeline.start(span.start()),
        timeline.start(span.end()),
        names.get(span.label()),
        span.confidence());
  }

  private int shortest() {
    return hmms.hmms().stream().mapToInt(Hmm::shortest).min().orElseThrow();
  }

  private static InputException noPath(Input input, long frames, int needed) {
    return frames < needed
        ? InputException.of(
            "%s: %d frames, but the model needs %d; use a longer clip, or fit with fewer `states`",
            input.name(), frames, needed)
        : InputException.of(
            "%s: no path through the model explains its %d frames; use a model fitted on such data",
            input.name(), frames);
  }

  /** The tables are made again after deserialisation. */
  private Object readResolve() {
    return new HmmModel(frontEnd, hmms, confidenceScale, provenance);
  }
}
