package dev.earmark.report;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.Numbers;
import dev.earmark.label.Agreement;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.Alignment;
import dev.earmark.model.Classification;
import dev.earmark.model.Model;
import dev.earmark.model.Score;
import dev.earmark.screen.Finding;
import dev.earmark.screen.Screening;
import dev.earmark.task.Evaluation;
import dev.earmark.task.Result;
import dev.earmark.task.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the table says of each recording, for one kind of result.
 *
 * @param own the columns after the name and the duration; the last is the rows' measure
 * @param meaning explains the measure and the flags
 * @param flagged what the head of the page calls the flagged rows
 * @param marks what the lane of marks is called
 * @param outlierUnit the least deviation of the measure that counts towards an outlier, negative
 *     where low values are the bad ones; 0 where the rows bring their own flags
 */
record Columns(
    List<Column> own,
    String meaning,
    String flagged,
    String marks,
    double outlierUnit,
    Function<Entry, Row> row) {
  /** A column of numbers with so many decimals, or of text if that is null. */
  record Column(String name, @Nullable Integer decimals) {}

  private static final Column CONFIDENCE = new Column("confidence", 3);

  /** The scores and findings of a lone HMM. */
  static Columns ofScores(Model model, JobResults results) {
    return new Columns(
        List.of(
            new Column("log-likelihood", 1),
            new Column("per frame", 3),
            new Column("unusualness", 1)),
        "A typical recording has an unusualness of 0, and from "
            + Numbers.plain(Screening.THRESHOLD)
            + " up it is unusual. It is empty if the model knows too few recordings to judge.",
        "Need a listen",
        "Findings",
        0,
        entry -> {
          List<Segment> segments = results.givenSegments(entry);
          Score score = results.scores(entry, model).get(0);
          Screening screening = score.screening();
          Row row = new Row(entry, segments);
          for (Finding finding : screening.findings()) {
            String word = finding.kind().word();
            row.findings.add(word + ": " + finding.description());
            finding
                .stretches()
                .forEach(at -> row.marks.add(new Segment(at.start(), at.end(), word)));
          }
          return row.with(
                  score.logLikelihood(),
                  score.perFrame(),
                  screening.unusualness().orElse(Double.NaN))
              .flaggedIf(
                  screening.needsListen(),
                  screening.words().replace(";", ", "),
                  screening.unusualness().orElse(0));
        });
  }

  /** A model's answer for each clip, beside its class. */
  static Columns ofClips(Model model) {
    return ofClips(
        entry -> {
          Classification answer = model.classify(entry.input(), Listener.SILENT);
          return clip(
              entry, Objects.toString(entry.label(), ""), answer.label(), answer.confidence());
        });
  }

  private static Columns ofClips(Function<Entry, Row> row) {
    return new Columns(
        List.of(new Column("reference", null), new Column("answer", null), CONFIDENCE),
        "The confidence is the probability of the answer.",
        "Wrong",
        "Differences",
        0,
        row);
  }

  private static Row clip(Entry entry, String reference, String answer, double confidence) {
    Row row = new Row(entry, List.of());
    row.confusion.add(reference, answer, 1);
    row.findings.add("reference: " + reference + "; answer: " + ConfusionGrid.name(answer));
    return row.with(reference, answer, confidence)
        .flaggedIf(!answer.equals(reference), "wrong", confidence);
  }

  /** How many segments each recording has, and how sure they are. */
  static Columns ofTags(Model model, JobResults results) {
    return new Columns(
        List.of(new Column("segments", 0), CONFIDENCE),
        "The confidence is the mean over the tags' time. An outlier's is far below the others'.",
        "Outliers",
        "Worth a look",
        -0.03,
        entry -> {
          Row row = new Row(entry, results.segments(entry, model));
          row.marks.addAll(results.marks(entry));
          List<Segment> tags = SegmentLane.upperTiers(row.segments);
          double time = tags.stream().mapToDouble(Segment::duration).sum();
          return row.with(
              tags.size(),
              tags.stream().mapToDouble(tag -> tag.confidence() * tag.duration()).sum() / time);
        });
  }

  /** How many of each transcript's words are doubted. */
  static Columns ofAlignments(Model model, JobResults results) {
    return new Columns(
        List.of(new Column("words", 0), new Column("doubted", 0), CONFIDENCE),
        "The confidence is the words' mean. A word under "
            + Alignment.DOUBT
            + " is doubted: it was probably not said there.",
        "To check",
        "Doubted",
        0,
        entry -> {
          Row row = new Row(entry, results.segments(entry, model));
          List<Segment> words = row.words(model);
          words.stream()
              .filter(word -> word.confidence() < Alignment.DOUBT)
              .sorted(Comparator.comparingDouble(Segment::confidence))
              .forEach(row.marks::add);
          int doubted = row.marks.size();
          row.marks.addAll(results.marks(entry));
          double mean =
              words.stream().mapToDouble(Segment::confidence).average().orElse(Double.NaN);
          return row.with(words.size(), doubted, mean)
              .flaggedIf(
                  !row.marks.isEmpty() || words.isEmpty(),
                  doubted > 0 ? "doubted" : "untranscribed",
                  1 - mean);
        });
  }

  /** What an evaluation found: the clips' answers, the frame error, or else the word error. */
  static Columns ofVerdicts(Evaluation evaluation) {
    Map<String, Result<Verdict>> results = JobResults.byId(evaluation.results());
    if (evaluation.clips().total() > 0) {
      return ofClips(
          entry -> {
            Verdict verdict = verdict(results, entry);
            if (verdict instanceof Verdict.OfSegments judged) {
              return tagged(entry, judged).with("", "", Double.NaN);
            }
            Verdict.OfClip clip = (Verdict.OfClip) verdict;
            return clip(entry, clip.reference(), clip.answer(), clip.confidence());
          });
    }
    boolean timed = evaluation.segments().time().total() > 0;
    return new Columns(
        List.of(new Column(timed ? "frame error %" : "word error %", 1)),
        (timed
                ? "The frame error is the share of the time that has the wrong label."
                : "The word error counts changed, lost and added words.")
            + " An outlier's is far above the others'.",
        "Outliers",
        "Differences",
        3,
        entry -> {
          Verdict.OfSegments judged = (Verdict.OfSegments) verdict(results, entry);
          Agreement agreement = judged.agreement();
          Row row = tagged(entry, judged);
          row.confusion.addAll(agreement.time());
          return row.with(100 * (timed ? agreement.frameError() : agreement.words().rate()));
        });
  }

  private static Verdict verdict(Map<String, Result<Verdict>> results, Entry entry) {
    Result<Verdict> result = results.get(entry.id());
    if (result == null) {
      throw InputException.of("it was not evaluated; give the report the evaluation's own corpus");
    }
    return result.get();
  }

  private static Row tagged(Entry entry, Verdict.OfSegments judged) {
    Row row = new Row(entry, judged.answer());
    Differences.mark(row, judged.agreement());
    return row;
  }
}
