package dev.earmark.model;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.Input;
import dev.earmark.feature.Timeline;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.chain.Span;
import dev.earmark.internal.hmm.Transcript;
import dev.earmark.internal.math.Limits;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** An HMM for each label, and perhaps one for the silence around them. */
final class LabelHmmModel extends HmmModel {
  private static final long serialVersionUID = 1;

  /**
   * Alignment first drops paths this far behind for each dimension, and widens if none survives.
   */
  private static final double BEAM = 100;

  private static final Set<Ability> ABILITIES =
      EnumSet.of(Ability.CLASSIFY, Ability.ALIGN, Ability.COMPARE, Ability.STATES);

  LabelHmmModel(Parts parts) {
    super(parts);
  }

  @Override
  public List<String> labels() {
    return hmms().units().stream().map(Hmm::label).toList();
  }

  @Override
  public boolean can(Ability ability) {
    return ABILITIES.contains(ability);
  }

  @Override
  public HmmModel withSwitchCost(double cost) {
    HmmSet changed =
        new HmmSet(hmms().hmms(), hmms().silence(), Limits.within("`switch-cost`", cost, 0, 1e6));
    return new Parts(frontEnd(), changed, confidenceScale(), provenance(), parts.controls())
        .model();
  }

  @Override
  Input scoredPart(Input input) {
    return input.map(Recording::withoutPadding);
  }

  @Override
  public Classification classify(Input input, Listener listener) {
    List<Score> scores = scoreAny(input, listener);
    if (highest(scores) == Double.NEGATIVE_INFINITY) {
      listener.warn(String.valueOf(noPath(input, scores.get(0).frames()).getMessage()));
    }
    return Classification.of(scores, confidenceScale());
  }

  @Override
  public List<Segment> align(Entry entry, Listener listener) {
    InputException.require(
        !entry.words().isEmpty(),
        "%s: it has no transcript; give a `list` with a text column, or `text`",
        entry.name());
    return align(entry.input(), entry.words(), listener);
  }

  @Override
  public List<Segment> align(Input input, List<String> transcript, Listener listener) {
    return align(input, new Transcript(transcript, true), false, listener);
  }

  @Override
  public List<Segment> alignStates(Input input, List<String> transcript, Listener listener) {
    return align(input, new Transcript(transcript, true), true, listener);
  }

  private List<Segment> align(Input input, Transcript spoken, boolean byState, Listener listener) {
    List<String> names = byState ? stateNames() : labels();
    for (double beam : new double[] {BEAM, 20 * BEAM, Double.POSITIVE_INFINITY}) {
      List<Span> spans = new ArrayList<>();
      Timeline timeline =
          read(
              input,
              beam == BEAM ? listener : Listener.SILENT,
              frames -> {
                WordEdges edges = new WordEdges(frames, frontEnd());
                if (!recogniser.align(
                    edges, spoken, byState, beam * hmms().dimensions(), spans::add)) {
                  spans.clear();
                }
                if (!byState) {
                  edges.tighten(spans, hmms().hmms().size());
                }
                return frames.timeline();
              });
      if (!spans.isEmpty()) {
        return spans.stream().map(span -> Spans.segment(span, names, timeline)).toList();
      }
      if (timeline.frames() < hmms().shortest(spoken)) {
        throw noPath(input, timeline.frames(), hmms().shortest(spoken));
      }
    }
    throw InputException.of("%s: no path spells the transcript; check both", input.name());
  }
}
