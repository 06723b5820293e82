package dev.earmark.model;

import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.chain.BestPaths;
import dev.earmark.internal.chain.Decoder;
import dev.earmark.internal.chain.Filter;
import dev.earmark.internal.chain.Smoother;
import dev.earmark.internal.chain.Span;
import dev.earmark.internal.crf.Crf;
import dev.earmark.internal.crf.LabelStates;
import dev.earmark.internal.model.Doubts;
import dev.earmark.internal.model.FrameLabels;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.label.SegmentControls;
import dev.earmark.label.SegmentEditor;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The searches of a CRF over the frames of one input, which each reads to their end. */
record CrfSearch(
    Crf crf, TimedFrames frames, @Nullable String background, SegmentControls controls) {

  /**
   * Passes on the best labelling, shaped by the controls.
   *
   * @param liveBlock the frames that a live input gives at a time, or 0 for a file
   */
  Timeline tag(int liveBlock, Consumer<Segment> sink) {
    SegmentEditor editor = new SegmentEditor(controls, background, sink);
    Decoder.Options options =
        liveBlock == 0
            ? Decoder.Options.WHOLE
            : new Decoder.Options(liveBlock, liveBlock, 1, Double.POSITIVE_INFINITY);
    Decoder decoder = new Decoder(crf.graph(), options, span -> editor.accept(segment(span)));
    score(
        liveBlock > 0,
        (scores, count) -> {
          decoder.accept(scores, count);
          Span open = decoder.open();
          if (open != null && crf.labels().get(open.label()).equals(background)) {
            editor.backgroundUntil(frames.timeline().start(open.end()));
          }
        });
    requirePath(decoder.finish());
    editor.finish();
    return frames.timeline();
  }

  /** Passes on each frame's probability of each label, given all the frames. */
  Timeline marginals(Consumer<Frames> sink) {
    Smoother.Sink collector =
        (nodes, posteriors, count) -> sink.accept(crf.shape().states().byLabel(posteriors, count));
    int step = Decoder.Options.WHOLE.step();
    Smoother smoother = new Smoother(crf.graph(), step, step, 1, collector);
    score(false, smoother::accept);
    smoother.finish();
    return frames.timeline();
  }

  /**
   * Passes on probabilities that show where the model may be wrong. The chain adds up a network's
   * evidence until it is sure even of a wrong label, so a network's frames are each taken alone.
   */
  Timeline weigh(Doubts doubts) {
    if (crf.shape().hidden() == 0) {
      return marginals(doubts);
    }
    score(false, (scores, count) -> doubts.accept(crf.shape().states().shares(scores, count)));
    return frames.timeline();
  }

  /** The likeliest labellings, best first. */
  List<Labelling> best(int count) {
    BestPaths best = new BestPaths(crf.graph(), count);
    Filter filter = new Filter(crf.graph());
    score(
        false,
        (scores, length) -> {
          best.accept(scores, length);
          filter.accept(scores, 0, length);
        });
    requirePath(filter.logTotal());
    List<Labelling> paths = new ArrayList<>();
    for (BestPaths.Path path : best.finish()) {
      List<Segment> segments =
          crf.shape().states().spans(path).stream().map(this::segment).toList();
      paths.add(new Labelling(Math.min(0, path.score() - filter.logTotal()), segments));
    }
    return paths;
  }

  /** Log p(labels | frames). */
  Score likelihood(Annotation known, Listener listener) {
    FrameLabels truth = new FrameLabels(known, crf.labels(), frames.timeline());
    double logProbability = crf.logProbability(frames, truth::at);
    known.cover(frames.timeline().duration(), listener);
    InputException.require(
        logProbability > Double.NEGATIVE_INFINITY,
        "its labels take a transition that the model forbids; correct them");
    return new Score("", frames.timeline().frames(), logProbability);
  }

  /** Passes on the scores of the states, with the background's lowered by the sensitivity. */
  private void score(boolean live, ObjIntConsumer<double[][]> sink) {
    double penalty = controls.backgroundPenalty();
    LabelStates states = crf.shape().states();
    int label = background == null || penalty == 0 ? -1 : crf.labels().indexOf(background);
    int first = label < 0 ? 0 : states.firstRow(label);
    int end = states.firstRow(label + 1);
    crf.score(
        frames,
        live,
        (scores, count) -> {
          for (int row = first; row < end; row++) {
            for (int t = 0; t < count; t++) {
              scores[row][t] -= penalty;
            }
          }
          sink.accept(scores, count);
        });
  }

  private Segment segment(Span span) {
    return Spans.segment(span, crf.labels(), frames.timeline());
  }

  private static void requirePath(double logScore) {
    InputException.require(
        logScore > Double.NEGATIVE_INFINITY,
        "no labelling of its frames is allowed; use a model that forbids fewer transitions");
  }
}
