package dev.earmark.internal.align;

import dev.earmark.internal.align.TreeGrower.Context;
import dev.earmark.internal.gmm.MixtureStatistics;
import dev.earmark.internal.hmm.FlatStart;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One pass over the training data: finds each sequence's path, and counts what the next model
 * needs.
 *
 * @param wanted what to count
 */
record TrainingPass(Acoustics model, Map<String, SpeakerTransform> speakers, Set<Wanted> wanted)
    implements Shards.Step<Batch<Script>, TrainingPass.Counts> {
  private static final double BEAM = 120;
  private static final int MOST_STATES = 1000;

  static final int SHORTEST_QUIET = 15;

  enum Wanted {
    /** No search: pauses are the quiet frames, and the states share the rest equally. */
    EQUAL_CUTS,
    IN_CONTEXT,
    ALONE,
    CONTEXTS,
    SPEAKERS
  }

  /** They add up. */
  static final class Counts implements Serializable {
    private static final long serialVersionUID = 1;

    final RowStatistics inContext;
    final RowStatistics alone;
    final Map<Context, MixtureStatistics> contexts = new HashMap<>();
    final Map<String, SpeakerStatistics> speakers = new HashMap<>();

    /** The names of sequences that no path explains. */
    final List<String> unaligned = new ArrayList<>();

    double logLikelihood;
    long frames;

    private Counts(Acoustics model) {
      inContext = new RowStatistics(model.inContext().rows());
      alone = new RowStatistics(model.alone().rows());
    }

    Counts merge(Counts other) {
      inContext.merge(other.inContext);
      alone.merge(other.alone);
      other.contexts.forEach(
          (context, added) -> {
            MixtureStatistics own = contexts.putIfAbsent(context, added);
            if (own != null) {
              own.add(1, added);
            }
          });
      other.speakers.forEach((name, added) -> speakers.merge(name, added, (a, b) -> a.add(1, b)));
      unaligned.addAll(other.unaligned);
      logLikelihood += other.logLikelihood;
      frames += other.frames;
      return this;
    }
  }

  @Override
  public Counts apply(Batch<Script> batch) {
    Counts counts = new Counts(model);
    for (Sequence<Script> sequence : batch.sequences()) {
      Script script = sequence.target();
      SpeakerTransform transform = speakers.getOrDefault(script.speaker(), SpeakerTransform.NONE);
      StateScores scores =
          new StateScores(model.inContext(), new Observations(sequence.frames(), transform));
      List<Step> steps =
          wanted.contains(Wanted.EQUAL_CUTS)
              ? equalCuts(script.tokens(), scores.observations)
              : search(script.tokens(), scores);
      if (steps.isEmpty()) {
        counts.unaligned.add(sequence.name());
      } else {
        count(steps, script.speaker(), scores, counts);
      }
    }
    return counts;
  }

  private List<Step> search(List<Token> tokens, StateScores scores) {
    WordGraph graph =
        TranscriptGraph.strict(
            model.phones(), scores.hmms, tokens, 0, tokens.size(), TranscriptGraph.Ends.FIXED);
    int frames = scores.observations.frames;
    List<Step> steps = graph.best(scores, 0, frames, BEAM, MOST_STATES);
    steps = steps.isEmpty() ? graph.best(scores, 0, frames, 10 * BEAM, 4 * MOST_STATES) : steps;
    return steps.isEmpty() ? steps : Edges.rounded(steps, scores);
  }

  private void count(List<Step> steps, String speaker, StateScores scores, Counts counts) {
    StateScores alone = new StateScores(model.alone(), scores.observations);
    for (int index = 0; index < steps.size(); index++) {
      Step step = steps.get(index);
      for (int t = step.start(); t < step.end(); t++) {
        counts.logLikelihood += scores.node(step.row(), t);
      }
      counts.frames += step.frames();
      if (wanted.contains(Wanted.IN_CONTEXT)) {
        counts.inContext.add(step, step.row(), scores);
      }
      if (wanted.contains(Wanted.ALONE)) {
        counts.alone.add(step, model.aloneRow(step), alone);
      }
      if (wanted.contains(Wanted.CONTEXTS)) {
        countContext(steps, index, scores.observations, counts);
      }
    }
    if (wanted.contains(Wanted.SPEAKERS)) {
      List<Step> spoken = steps.stream().filter(Step::inWord).toList();
      counts
          .speakers
          .computeIfAbsent(speaker, absent -> new SpeakerStatistics())
          .add(spoken, scores);
    }
  }

  private static void countContext(
      List<Step> steps, int index, Observations observations, Counts counts) {
    Step step = steps.get(index);
    Place place = step.place();
    Place.Said said = place.said();
    if (said == null || place.phoneNumber() < 0) {
      return;
    }
    int[] sides = new int[2];
    for (int side = 0; side < 2; side++) {
      int next = index + 2 * side - 1;
      int phone = next < 0 || next == steps.size() ? -1 : steps.get(next).place().phoneNumber();
      int outside = ContextTree.acrossWords(phone);
      sides[side] =
          WordGraph.neighbour(said.phones(), place.phone(), place.state(), side == 0, outside);
    }
    int root = ContextTree.STATES * place.phoneNumber() + place.state();
    float[] values = new float[Observations.DIMENSIONS];
    MixtureStatistics own =
        counts.contexts.computeIfAbsent(
            new Context(root, sides[0], sides[1]),
            absent -> MixtureStatistics.diagonal(1, values.length));
    for (int t = step.start(); t < step.end(); t++) {
      observations.adapted(t, values);
      own.addFrame(0, values);
    }
  }

  private List<Step> equalCuts(List<Token> tokens, Observations observations) {
    List<Integer> rows = new ArrayList<>();
    for (Token token : tokens) {
      for (String phone : token.phones()) {
        for (int state = 0; state < ContextTree.STATES; state++) {
          rows.add(model.inContext().row(model.phones().number(phone), state, 0, 0));
        }
      }
    }
    double[] levels = new double[observations.frames];
    Arrays.setAll(levels, observations::level);
    boolean[] quiet = FlatStart.quiet(levels, SHORTEST_QUIET);
    long loud = IntStream.range(0, quiet.length).filter(t -> !quiet[t]).count();
    List<Step> steps = new ArrayList<>();
    long seen = 0;
    for (int t = 0; t < quiet.length; t++) {
      int row = quiet[t] ? PhoneHmms.PAUSE_ROW : rows.get((int) (seen++ * rows.size() / loud));
      boolean same = t > 0 && steps.get(steps.size() - 1).row() == row;
      int start = same ? steps.remove(steps.size() - 1).start() : t;
      steps.add(new Step(Place.PAUSE, row, start, t + 1));
    }
    return steps;
  }
}
