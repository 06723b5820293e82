package dev.earmark.model;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FeatureExtractor;
import dev.earmark.feature.Input;
import dev.earmark.feature.Timeline;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import dev.earmark.label.SegmentControls;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A fitted model with its front end. Every model scores and tags; {@link #can} says what else it
 * does. Immutable, and safe to share among threads.
 */
public sealed interface Model extends Serializable permits HmmModel, CrfModel, PhoneModel {
  /** The labels that its segments can have. */
  List<String> labels();

  /** The label that stands for "nothing here", or null. */
  @Nullable String background();

  /** What makes its frames, or null if it reads only frame matrices. */
  @Nullable FeatureExtractor frontEnd();

  /** How it was made. */
  Provenance provenance();

  /** What it is, for people to read. */
  ModelDescription describe();

  /** Whether it does something that not every model does. */
  boolean can(Ability ability);

  /** This model with controls on its segments. They are not saved with it. */
  Model withControls(SegmentControls controls);

  /**
   * This model with another cost, in log-likelihood, for each pause and each label that it tags.
   */
  default Model withSwitchCost(double cost) {
    throw InputException.noEffect("switch-cost", "on a model without an HMM for each label");
  }

  /** The scores of an entry. {@link ModelDescription#scoreMeaning} says what they are. */
  List<Score> score(Entry entry, Listener listener);

  /** Passes on, in order and in bounded memory, segments that cover the input without gaps. */
  void tag(Input input, Listener listener, Consumer<Segment> sink);

  /** The segments of an input. */
  default List<Segment> tag(Input input, Listener listener) {
    List<Segment> segments = new ArrayList<>();
    tag(input, listener, segments::add);
    return segments;
  }

  /** The segments of a recording, in seconds. */
  default List<Segment> tag(Recording recording) {
    return tag(Input.of(recording), Listener.SILENT);
  }

  /** The segments of a matrix {@code [frame][dimension]}, in frames. */
  default List<Segment> tag(double[][] frames) {
    return tag(Input.of(Frames.ofRows(frames)), Listener.SILENT);
  }

  /**
   * Passes on blocks of a matrix with a row for each frame, and returns the times of the frames.
   * {@link #traceColumns} names the columns.
   */
  Timeline trace(Input input, Listener listener, Consumer<Frames> sink);

  /** The labels or states whose posteriors {@link #trace} gives, and any columns after them. */
  default List<String> traceColumns() {
    return labels();
  }

  /** Names a clip or a matrix. If no label can explain it, a warning says why. */
  default Classification classify(Input input, Listener listener) {
    throw Ability.CLASSIFY.lacking();
  }

  /** Names a clip. */
  default Classification classify(Recording recording) {
    return classify(Input.of(recording), Listener.SILENT);
  }

  /** The times of an entry's transcript. The segments reach to the end of the recording. */
  default List<Segment> align(Entry entry, Listener listener) {
    throw Ability.ALIGN.lacking();
  }

  /** The likeliest labellings, best first. Of the controls, only the sensitivity acts on them. */
  default List<Labelling> best(Input input, int count, Listener listener) {
    throw Ability.RANK.lacking();
  }

  /**
   * The stretches that most need a person's look, worst first: those in which the model expects the
   * most frames to be wrong. Each is named for the labels that it hesitates between, as "a or b".
   */
  default List<Segment> doubts(Input input, int most, Listener listener) {
    throw Ability.RANK.lacking();
  }

  /** Each log-likelihood, less that of the same frames under a background model. */
  default List<Score> scoreAgainst(HmmModel background, Input input, Listener listener) {
    throw Ability.COMPARE.lacking();
  }

  /** The best path through its states, where those are not its labels. */
  default void tagStates(Input input, Listener listener, Consumer<Segment> sink) {
    throw Ability.STATES.lacking();
  }

  /** This as phone models, for the work that only those do. */
  default PhoneModel phoneModels() {
    throw Ability.PHONES.lacking();
  }

  /** The states of the best path that spells a transcript, named as by {@link #tagStates}. */
  default List<Segment> alignStates(Input input, List<String> transcript, Listener listener) {
    throw Ability.STATES.lacking();
  }

  /** Refuses, before any work, a model that lacks an ability. */
  default void require(Ability ability) {
    if (!can(ability)) {
      throw ability.lacking();
    }
  }

  /**
   * Its label for the time that an annotation leaves out, where the annotation calls that {@code
   * given}. Its own background wins, unless another of its labels was chosen on purpose.
   */
  default String backgroundFor(String given) {
    boolean known = labels().contains(given);
    String own = background();
    if (own != null) {
      return known && !given.equals(LabelOptions.SILENCE) ? given : own;
    }
    return !known && labels().contains(LabelOptions.NON_SPEECH) ? LabelOptions.NON_SPEECH : given;
  }
}
