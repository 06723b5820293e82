package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.Internal;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.io.Table;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.internal.task.CorpusFiles;
import dev.earmark.internal.task.ReportFiles;
import dev.earmark.internal.task.ScoreTable;
import dev.earmark.internal.task.SegmentFiles;
import dev.earmark.internal.task.SegmentSink;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Listener;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import dev.earmark.model.Score;
import dev.earmark.optim.Fit;
import dev.earmark.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** What the main job found: one HMM fitted to a corpus, and each entry's score and speech. */
public final class Analysis {
  private static final String MODEL = "model.json";
  private static final String SCORES = "scores.csv";
  private static final String SEGMENTS = "segments.csv";
  private static final String REPORT = "report.html";

  /** What was found in one entry. A matrix has no speech to find, so it has no segments. */
  public record Row(Entry entry, Score score, List<Segment> segments) {}

  private final Corpus corpus;
  private final Fit<HmmModel> fit;
  private final Model tagger;
  private final List<Row> rows;

  private Analysis(Corpus corpus, Fit<HmmModel> fit, Model tagger, List<Row> rows) {
    this.corpus = corpus;
    this.fit = fit;
    this.tagger = tagger;
    this.rows = List.copyOf(rows);
  }

  /** Empty if every entry failed. The listener hears of each that does. */
  static Optional<Analysis> of(Corpus corpus, HmmFitting fitting, Model tagger, Listener listener) {
    fitting.check();
    // Tagging comes first because it finds the bad inputs, which the fit must not see.
    boolean tagsMatrices = tagger.frontEnd() == null;
    Engine.Work<List<Segment>> tagging =
        (entry, heard) ->
            tagsMatrices || entry.input().isRecording()
                ? tagger.tag(entry.input(), heard)
                : readThrough(entry, heard);
    Map<Entry, List<Segment>> segments = new LinkedHashMap<>();
    for (Result<List<Segment>> result :
        fitting.engine().run("tagging", corpus, tagging, listener)) {
      if (result.succeeded()) {
        segments.put(result.entry(), result.get());
      }
    }
    if (segments.isEmpty()) {
      return Optional.empty();
    }
    Corpus good = Corpus.of(List.copyOf(segments.keySet()));
    Fit<HmmModel> fit = fitting.skippingBad(true).fit(good, listener);
    List<Row> rows = new ArrayList<>();
    Iterator<List<Segment>> tags = segments.values().iterator();
    for (Result<List<Score>> result :
        Scoring.of(fit.model()).on(fitting.engine()).run(good, listener)) {
      List<Segment> own = tags.next();
      if (result.succeeded()) {
        rows.add(new Row(result.entry(), result.get().get(0), own));
      }
    }
    return Optional.of(new Analysis(corpus, fit, tagger, rows));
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
    return rows;
  }

  /** Whether a segment has the tagger's label for "nothing here". */
  public boolean isBackground(Segment segment) {
    return segment.label().equals(tagger.backgroundFor(LabelOptions.SILENCE));
  }

  /** The page on which to see and hear it all. */
  public Report report() {
    Map<String, List<Segment>> byId = new HashMap<>();
    rows.forEach(row -> byId.put(row.entry.id(), row.segments));
    return new Report("Analysis", corpus, fit.model())
        .withTags(
            (entry, listener, sink) -> byId.getOrDefault(entry.id(), List.of()).forEach(sink));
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
    outputs
        .open(folder.resolve(SCORES))
        .fillText(out -> writeScores(Table.csv(out, ScoreTable.COLUMNS)));
    outputs
        .open(folder.resolve(SEGMENTS))
        .fillText(
            out ->
                writeSegments(SegmentFiles.stream(LabelFormat.CSV, corpus, out), segment -> true));
    report().write(outputs.open(folder.resolve(REPORT)), listener);
  }

  /**
   * Fills a table of {@code ScoreTable}'s columns, and closes it.
   *
   * @hidden
   */
  @Internal
  public void writeScores(Table table) throws IOException {
    try (table) {
      for (Row row : rows) {
        ScoreTable.write(table, row.entry.name(), List.of(row.score));
      }
    }
  }

  /**
   * Passes the wanted segments to a sink, and finishes it.
   *
   * @hidden
   */
  @Internal
  public void writeSegments(SegmentSink sink, Predicate<Segment> wanted) throws IOException {
    for (Row row : rows) {
      sink.write(row.entry.info(), row.segments.stream().filter(wanted).toList(), 0);
    }
    sink.finish();
  }
}
