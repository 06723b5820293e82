package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.Internal;
import dev.earmark.internal.audio.DecodedAudio;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.io.Table;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.internal.task.CorpusFiles;
import dev.earmark.internal.task.ReportFiles;
import dev.earmark.internal.task.ScoreTable;
import dev.earmark.internal.task.SegmentFiles;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.LabelWriter;
import dev.earmark.label.Segment;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Listener;
import dev.earmark.model.Ability;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import dev.earmark.model.Score;
import dev.earmark.optim.Fit;
import dev.earmark.report.Report;
import dev.earmark.screen.Screening;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;

/**
 * What the main job found: one HMM fitted to a corpus, and each entry's score, findings and speech.
 */
public final class Analysis {
  private static final String MODEL = "model.json";
  private static final String SCORES = "scores.csv";
  private static final String SEGMENTS = "segments.csv";
  private static final String REPORT = "report.html";

  /** What was found in one entry. A matrix has no speech to find, so it has no segments. */
  public record Row(Entry entry, Score score, List<Segment> segments) {
    /** How unusual the entry is among the others, and what is odd about it. */
    public Screening screening() {
      return score.screening();
    }

    /** The length of a recording. Empty for a matrix. */
    public OptionalDouble seconds() {
      return entry.input().isRecording()
          ? segments.stream().mapToDouble(Segment::end).max()
          : OptionalDouble.empty();
    }
  }

  private final Corpus corpus;
  private final Fit<HmmModel> fit;
  private final Model tagger;
  private final List<Result<List<Segment>>> tags;
  private final List<Result<List<Score>>> scores;
  private final List<Row> rows = new ArrayList<>();

  /** There is a result in {@code scores} for each of the {@code tags} that succeeded. */
  private Analysis(
      Corpus corpus,
      Fit<HmmModel> fit,
      Model tagger,
      List<Result<List<Segment>>> tags,
      List<Result<List<Score>>> scores) {
    this.corpus = corpus;
    this.fit = fit;
    this.tagger = tagger;
    this.tags = tags;
    this.scores = scores;
    Iterator<Result<List<Score>>> next = scores.iterator();
    for (Result<List<Segment>> tagged : tags) {
      Result<List<Score>> scored = tagged.succeeded() ? next.next() : null;
      if (scored != null && scored.succeeded()) {
        rows.add(new Row(tagged.entry(), scored.get().get(0), tagged.get()));
      }
    }
  }

  /** Empty if every entry failed. The listener hears of each that does. */
  static Optional<Analysis> of(Corpus corpus, HmmFitting fitting, Model tagger, Listener listener) {
    return DecodedAudio.keptDuring(() -> run(corpus, fitting, tagger, listener));
  }

  private static Optional<Analysis> run(
      Corpus corpus, HmmFitting fitting, Model tagger, Listener listener) {
    fitting.check();
    // Tagging comes first because it finds the bad inputs, which the fit must not see.
    boolean tagsMatrices = tagger.frontEnd() == null;
    Engine.Work<List<Segment>> tagging =
        (entry, heard) ->
            tagsMatrices || entry.input().isRecording()
                ? tagger.tag(entry.input(), heard)
                : readThrough(entry, heard);
    List<Result<List<Segment>>> tags =
        Result.all(fitting.engine().run("tagging", corpus, tagging, listener));
    List<Entry> good = tags.stream().filter(Result::succeeded).map(Result::entry).toList();
    if (good.isEmpty()) {
      return Optional.empty();
    }
    Map<String, Score> known = new HashMap<>();
    Fit<HmmModel> fit =
        Fit.best(fitting.skippingBad(true).fitShapes(Corpus.of(good), listener, known));
    // A lone HMM's fit has scored all but the entries that it skipped.
    Corpus rest = Corpus.of(good.stream().filter(entry -> !known.containsKey(entry.id())).toList());
    Iterable<Result<List<Score>>> scoring =
        Scoring.of(fit.model()).on(fitting.engine()).run(rest, listener);
    Iterator<Result<List<Score>>> late =
        rest.entries().isEmpty() ? Collections.emptyIterator() : scoring.iterator();
    List<Result<List<Score>>> scores = new ArrayList<>();
    for (Entry entry : good) {
      Score score = known.get(entry.id());
      scores.add(
          score == null ? late.next() : new Result<>(entry, List.of(score), null, List.of()));
    }
    return Optional.of(new Analysis(corpus, fit, tagger, tags, scores));
  }

  private static List<Segment> readThrough(Entry entry, Listener listener) {
    try (FrameStream frames = entry.input().frames(null, listener)) {
      frames.skipAll();
    }
    return List.of();
  }

  /** The HMM, and how its fit went. */
  public Fit<HmmModel> fit() {
    return fit;
  }

  /** A row for each entry that could be read, in order. */
  public List<Row> rows() {
    return Collections.unmodifiableList(rows);
  }

  /** The rows that have a finding, the oddest first. */
  public List<Row> needingListen() {
    return rows.stream()
        .filter(row -> row.screening().needsListen())
        .sorted(Comparator.comparing(Row::screening, Screening.ODDEST_FIRST))
        .toList();
  }

  /** The share of a row's time that is not background, from 0 to 1. Empty if it has no segments. */
  public OptionalDouble speechShare(Row row) {
    double speech = 0;
    double all = 0;
    for (Segment segment : row.segments) {
      speech += isBackground(segment) ? 0 : segment.end() - segment.start();
      all += segment.end() - segment.start();
    }
    return all > 0 ? OptionalDouble.of(speech / all) : OptionalDouble.empty();
  }

  /** Whether a segment has the tagger's label for "nothing here". */
  public boolean isBackground(Segment segment) {
    return segment.label().equals(tagger.backgroundFor(LabelOptions.SILENCE));
  }

  /** The page on which to see and hear it all. */
  public Report report() {
    return new Report("Analysis", corpus, fit.model()).withSegments(tags).withScores(scores);
  }

  /** Writes model.json, scores.csv, segments.csv and report.html, together or not at all. */
  public void writeTo(Path folder) {
    try (Outputs outputs = new Outputs(corpus::sources)) {
      claim(outputs, folder);
      write(outputs, folder, Listener.SILENT);
      outputs.commit();
    }
  }

  /**
   * Claims the files of {@link #writeTo}.
   *
   * @hidden
   */
  @Internal
  public static void claim(Outputs outputs, Path folder) {
    ModelFiles.claim(outputs, folder.resolve(MODEL));
    outputs.claim(folder.resolve(SCORES), ScoreTable.KIND);
    outputs.claim(folder.resolve(SEGMENTS), CorpusFiles.labels(LabelFormat.CSV));
    outputs.claim(folder.resolve(REPORT), ReportFiles.PAGE);
  }

  /**
   * Writes the files that have been claimed.
   *
   * @hidden
   */
  @Internal
  public void write(Outputs outputs, Path folder, Listener listener) {
    ModelFiles.write(fit.model(), outputs.open(folder.resolve(MODEL)));
    ScoreTable layout = new ScoreTable(fit.model().can(Ability.SCREEN), false);
    outputs
        .open(folder.resolve(SCORES))
        .fillText(out -> writeScores(layout, Table.csv(out, layout.columns())));
    outputs
        .open(folder.resolve(SEGMENTS))
        .fillText(
            out ->
                writeSegments(SegmentFiles.stream(LabelFormat.CSV, corpus, out), segment -> true));
    report().write(outputs.open(folder.resolve(REPORT)), listener);
  }

  /**
   * Fills a table of a layout's columns, and closes it.
   *
   * @hidden
   */
  @Internal
  public void writeScores(ScoreTable layout, Table table) throws IOException {
    try (table) {
      for (Row row : rows) {
        layout.write(table, row.entry.name(), List.of(row.score));
      }
    }
  }

  /**
   * Passes the wanted segments to a sink, and finishes it.
   *
   * @hidden
   */
  @Internal
  public void writeSegments(LabelWriter sink, Predicate<Segment> wanted) throws IOException {
    for (Row row : rows) {
      sink.write(row.entry.info(), row.segments.stream().filter(wanted).toList(), 0);
    }
    sink.finish();
  }
}
