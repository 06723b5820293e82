package dev.earmark.internal.align;

import dev.earmark.internal.align.TranscriptGraph.Ends;
import dev.earmark.internal.chain.LazyScores;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.math.Frames;
import java.util.List;

/** Up to a minute of frames, with all that is needed to search them for some of a text's tokens. */
final class Passage implements LazyScores {
  /** Enough for a transcript that is right. A path that needs a filler is searched for again. */
  private static final double QUICK_BEAM = 85;

  /** Wide enough for a path that has just jumped over much text. */
  private static final double BEAM = 240;

  // A search keeps few states. If it leaves out tokens and this much speech, it is done with many.
  private static final int FEW_STATES = 400;
  private static final int MANY_STATES = 2000;
  private static final int UNEXPLAINED_FRAMES = 80;

  // The fillers score this much less than the phone loop, for each frame of speech. The short one
  // takes only what no word fits. The long one loses so little that no stray word beats it in talk.
  private static final double SHORT_PENALTY = 3.5;
  private static final double LONG_PENALTY = 2.2;

  /** In a pause they must only lose to the pause itself. */
  private static final double PAUSE_PENALTY = 0.2;

  // What the loop holds longer than a usual phone is likely a note or a noise. For each further
  // frame of the phone, the long filler gains this much a frame there, up to a most.
  private static final int USUAL_PHONE = 12;
  private static final double HELD_BONUS = 0.2;
  private static final double MOST_BONUS = 2;

  // Nor must a word gain by stretching over such a sound: past this many frames, a state pays.
  private static final int LONGEST_STATE = 15;
  private static final double LINGER_COST = 2;

  final Acoustics model;
  final StateScores inContext;
  final StateScores alone;
  final PhoneLoop.Heard rival;
  private final double[][] fillers;

  Passage(Acoustics model, PhoneLoop loop, Frames cepstra, SpeakerTransform transform) {
    this.model = model;
    Observations observations = new Observations(cepstra, transform);
    inContext = new StateScores(model.inContext(), observations);
    alone = new StateScores(model.alone(), observations);
    rival = loop.hear(alone);
    fillers = new double[][] {rival.scores().clone(), rival.scores().clone()};
    int[] phones = rival.phones();
    for (int start = 0, end = 0; start < phones.length; start = end) {
      while (end < phones.length && phones[end] == phones[start]) {
        end++;
      }
      for (int t = start; t < end; t++) {
        if (phones[t] < 0) {
          fillers[0][t] = inContext.node(PhoneHmms.PAUSE_ROW, t) - PAUSE_PENALTY;
          fillers[1][t] = fillers[0][t];
        } else {
          fillers[0][t] -= SHORT_PENALTY;
          fillers[1][t] -=
              Math.max(
                  -MOST_BONUS, LONG_PENALTY - HELD_BONUS * Math.max(0, end - start - USUAL_PHONE));
        }
      }
    }
  }

  @Override
  public double lingering(int row, int frames) {
    return frames > LONGEST_STATE && row != PhoneHmms.PAUSE_ROW && row < inContext.hmms.rows()
        ? -LINGER_COST
        : 0;
  }

  int frames() {
    return rival.phones().length;
  }

  @Override
  public double node(int row, int frame) {
    int filler = row - inContext.hmms.rows();
    return filler >= 0 ? fillers[filler][frame] : inContext.node(row, frame);
  }

  @Override
  public double opening(int frame) {
    return inContext.opening(frame);
  }

  /** The best path, which may pass over tokens and over sound. There always is one. */
  List<Step> search(List<Token> tokens, int from, int to, Ends ends) {
    WordGraph graph =
        TranscriptGraph.lenient(model.phones(), inContext.hmms, tokens, from, to, ends);
    List<Step> steps =
        ends == Ends.FIXED ? graph.best(this, 0, frames(), QUICK_BEAM, FEW_STATES) : List.of();
    if (!steps.isEmpty() && steps.stream().noneMatch(step -> step.place().isFiller())) {
      return steps;
    }
    steps = graph.best(this, 0, frames(), BEAM, ends == Ends.OPEN ? MANY_STATES : FEW_STATES);
    if (ends == Ends.FIXED
        && unexplained(steps) >= UNEXPLAINED_FRAMES
        && PathWord.of(steps).stream().mapToInt(PathWord::token).distinct().count() < to - from) {
      steps = graph.best(this, 0, frames(), BEAM, MANY_STATES);
    }
    return steps.isEmpty() ? graph.best(this, 0, frames(), 10 * BEAM, Integer.MAX_VALUE) : steps;
  }

  /** A step's frames, given to the filler. */
  Step filler(Step step) {
    return new Step(Place.FILLER, inContext.hmms.rows(), step.start(), step.end());
  }

  /** The best path through all of some tokens between two frames, or nothing if they do not fit. */
  List<Step> force(List<Token> tokens, int from, int to, int start, int end) {
    if (Script.shortest(tokens.subList(from, to)) > end - start) {
      return List.of();
    }
    return TranscriptGraph.strict(model.phones(), inContext.hmms, tokens, from, to, Ends.FIXED)
        .best(this, start, end, Double.POSITIVE_INFINITY, MANY_STATES);
  }

  /** How much better than the phone loop some steps explain their frames. */
  double gain(List<Step> steps) {
    double gain = 0;
    for (Step step : steps) {
      for (int t = step.start(); t < step.end(); t++) {
        gain += inContext.node(step.row(), t) - rival.scores()[t];
      }
    }
    return gain;
  }

  /** The same for their phones out of context, which are no better trained than the loop's. */
  double gainAlone(List<Step> steps) {
    double gain = 0;
    for (Step step : steps) {
      int row = model.aloneRow(step);
      for (int t = step.start(); t < step.end(); t++) {
        gain += alone.node(row, t) - rival.scores()[t];
      }
    }
    return gain;
  }

  /** The number of frames between two that sound like speech: neither a pause nor a held note. */
  int speechFrames(int from, int to) {
    int count = 0;
    for (int t = from; t < to; t++) {
      count += rival.phones()[t] >= 0 && fillers[1][t] < rival.scores()[t] ? 1 : 0;
    }
    return count;
  }

  /** The number of those that a path leaves to the fillers. */
  private int unexplained(List<Step> path) {
    int count = 0;
    for (Step step : path) {
      count += step.place().isFiller() ? speechFrames(step.start(), step.end()) : 0;
    }
    return count;
  }
}
