package dev.earmark.report;

import dev.earmark.corpus.Entry;
import dev.earmark.feature.Input;
import dev.earmark.feature.TimedFrames;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.Classification;
import dev.earmark.model.Model;
import dev.earmark.model.Score;
import dev.earmark.report.Sheet.Heading;
import dev.earmark.report.Sheet.Row;
import dev.earmark.task.Engine;
import dev.earmark.task.Segmenter;
import dev.earmark.task.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What the table says of each recording.
 *
 * @param meaning explains the last column, in which outliers are sought
 * @param leastDeviation keeps trifling differences in that column from making outliers
 */
record Survey(
    List<Heading> headings, String meaning, double leastDeviation, Engine.Work<Row> work) {
  private static final Heading FILE = new Heading("file", null);
  private static final Heading DURATION = new Heading("duration", 2);
  private static final Heading CONFIDENCE = new Heading("confidence", 3);
  private static final Heading PER_FRAME = new Heading("per frame", 3);
  private static final List<Heading> CLIP =
      List.of(
          FILE, new Heading("reference", null), new Heading("answer", null), DURATION, CONFIDENCE);
  private static final String LIKELIHOOD =
      "The higher the log-likelihood per frame, the better the model explains a recording.";

  /** The log-likelihood under a lone HMM. */
  static Survey ofScores(Model model) {
    return new Survey(
        List.of(
            FILE, DURATION, new Heading("frames", 0), new Heading("log-likelihood", 1), PER_FRAME),
        LIKELIHOOD,
        0,
        (entry, listener) -> {
          Score score = model.score(entry, listener).get(0);
          double duration = duration(entry.input());
          return new Row(
              entry,
              duration,
              List.of(
                  entry.name(), duration, score.frames(), score.logLikelihood(), score.perFrame()),
              false);
        });
  }

  /** The answer for each clip, beside its class. */
  static Survey ofClips(Model model) {
    return new Survey(
        List.of(FILE, CLIP.get(1), CLIP.get(2), DURATION, CONFIDENCE, PER_FRAME),
        LIKELIHOOD,
        0,
        (entry, listener) -> {
          Classification answer = model.classify(entry.input(), listener);
          double best =
              model.score(entry, listener).stream()
                  .mapToDouble(Score::perFrame)
                  .max()
                  .orElseThrow();
          String reference = Objects.toString(entry.label(), "");
          double duration = duration(entry.input());
          List<Object> cells =
              List.of(entry.name(), reference, answer.label(), duration, answer.confidence(), best);
          return new Row(entry, duration, cells, !answer.label().equals(reference));
        });
  }

  /** How many segments each recording has, and how sure they are. */
  static Survey ofSegments(Segmenter segmenter) {
    return new Survey(
        List.of(FILE, DURATION, new Heading("segments", 0), CONFIDENCE),
        "The confidence is the mean over the recording's time.",
        0.03,
        (entry, listener) -> {
          List<Segment> segments = segmenter.all(entry, listener);
          double duration = segments.get(segments.size() - 1).end();
          double sure =
              segments.stream()
                  .mapToDouble(segment -> segment.confidence() * segment.duration())
                  .sum();
          return new Row(
              entry,
              duration,
              List.of(entry.name(), duration, segments.size(), sure / duration),
              false);
        });
  }

  /** What an evaluation found for clips. The verdicts are by the entries' names. */
  static Survey ofClipVerdicts(Map<String, Verdict> verdicts) {
    return new Survey(
        CLIP,
        "The confidence is the probability of the answer.",
        0.15,
        (entry, listener) -> {
          if (!(verdicts.get(entry.name()) instanceof Verdict.OfClip clip)) {
            throw unjudged(entry);
          }
          double duration = duration(entry.input());
          List<Object> cells =
              List.of(entry.name(), clip.reference(), clip.answer(), duration, clip.confidence());
          return new Row(entry, duration, cells, !clip.answer().equals(clip.reference()));
        });
  }

  /** What an evaluation found for segments: the frame error, or without times, the word error. */
  static Survey ofSegmentVerdicts(Map<String, Verdict> verdicts, boolean timed) {
    return new Survey(
        List.of(FILE, DURATION, new Heading(timed ? "frame error %" : "word error %", 1)),
        timed
            ? "The frame error is the share of the time that has the wrong label."
            : "The word error counts changed, lost and added words.",
        3,
        (entry, listener) -> {
          if (!(verdicts.get(entry.name()) instanceof Verdict.OfSegments judged)) {
            throw unjudged(entry);
          }
          double error =
              timed ? judged.agreement().frameError() : judged.agreement().words().rate();
          double duration = duration(entry.input());
          return new Row(entry, duration, List.of(entry.name(), duration, 100 * error), false);
        });
  }

  /** In seconds, or for a matrix in frames. */
  static double duration(Input input) {
    if (input.isRecording()) {
      return input.recording().describe(Listener.SILENT).seconds();
    }
    try (TimedFrames frames = input.frames(null, Listener.SILENT)) {
      return (double) frames.skipAll();
    }
  }

  private static InputException unjudged(Entry entry) {
    return InputException.of("%s: it has no result of this kind", entry.name());
  }
}
