package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.io.Source;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.Segment;
import dev.earmark.math.FrameStream;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import dev.earmark.model.Score;
import dev.earmark.optim.Fit;
import dev.earmark.report.Report;
import dev.earmark.task.Earmark;
import dev.earmark.task.Engine;
import dev.earmark.task.HmmFitting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The main job: fits an HMM, scores each recording, and finds its speech. */
final class AnalyzeCommand implements Command {
  private static final Option<Path> OUTPUT =
      Option.output(
              "output", "DIR", "Also write model.json, scores.csv, segments.csv and report.html")
          .withLetter('o');
  private static final Option<Path> TAGGER =
      Option.path("tagger", "MODEL", "Tag with this model in place of the built-in speech tagger");

  private static final List<String> FILES =
      List.of("model.json", "scores.csv", "segments.csv", "report.html");
  private static final List<String> NOT_SPEECH = List.of("non-speech", "silence");

  private final Map<Entry, List<Segment>> segments = new LinkedHashMap<>();
  private final Map<Entry, List<Score>> scores = new LinkedHashMap<>();

  @Override
  public Usage usage() {
    return new Usage(
        "INPUT... [-o DIR]",
        "Fit a GMM-HMM, score each recording and find its speech",
        "This is the main job. It fits one GMM-HMM to all the inputs, and prints the log-likelihood"
            + " of each and the speech segments that a CRF tags. As CSV it prints the scores alone.",
        List.of(
            OptionGroup.of("Options", OUTPUT, TAGGER, CommonOptions.FORMAT),
            ReportOptions.GROUP,
            FitGroup.GROUP,
            FrontEndGroup.GROUP,
            CorpusOptions.GROUP),
        List.of("earmark analyze audio/", "earmark analyze audio/takes -o results"));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    HmmFitting fitting = FitGroup.read(arguments, false);
    Corpus corpus = CorpusOptions.read(arguments, console);
    checkOutputs(arguments, arguments.outputNames(corpus.sources()));
    boolean builtIn = !arguments.has(TAGGER);
    Model tagger =
        builtIn ? Earmark.speechTagger() : ModelFiles.read(Source.of(arguments.get(TAGGER)));
    Engine engine = Engine.local();

    // Tagging comes first because it finds the bad inputs, which the fit must not see.
    Engine.Work<List<Segment>> tagging =
        (entry, listener) ->
            builtIn && !entry.input().isRecording()
                ? check(entry, listener)
                : tagger.tag(entry.input(), listener);
    List<Entry> good =
        new Pass(engine, console, "tagging").run(corpus.entries(), tagging, segments::put);
    if (good.isEmpty()) {
      return;
    }
    Fit<HmmModel> fit = fitting.skippingBad(true).fit(Corpus.of(good), console);
    HmmModel model = fit.model();
    good =
        new Pass(engine, console, "scoring")
            .run(good, (entry, listener) -> model.score(entry.input(), listener), scores::put);

    Report report =
        new Report("Analysis", Corpus.of(good), model)
            .withTags(
                (entry, listener, sink) -> segments.getOrDefault(entry, List.of()).forEach(sink));
    if (arguments.has(OUTPUT)) {
      save(arguments.get(OUTPUT), model);
      report.write(arguments.get(OUTPUT).resolve("report.html"), console);
    }
    ReportOptions.write(arguments, console, report, report::segmentFigure);
    print(arguments.get(CommonOptions.FORMAT), console);
    FitCommand.noteCap(fit, console);
    arguments
        .find(OUTPUT)
        .ifPresent(folder -> console.note("wrote " + String.join(", ", FILES) + " to " + folder));
  }

  private static void checkOutputs(Arguments arguments, OutputNames names) {
    ReportOptions.check(arguments, names);
    if (arguments.has(OUTPUT)) {
      Path folder = arguments.get(OUTPUT);
      InputException.require(
          !Files.isRegularFile(folder), "%s: this is a file; name a folder with -o", folder);
      FILES.forEach(name -> names.check(folder.resolve(name)));
    }
  }

  /** A matrix has no speech to find, and is only read through. */
  private static List<Segment> check(Entry entry, Listener listener) {
    try (FrameStream frames = entry.input().frames(null, listener)) {
      frames.skipAll();
    }
    return List.of();
  }

  private void save(Path folder, HmmModel model) throws IOException {
    ModelFiles.write(model, folder.resolve("model.json"));
    AtomicFile.writeText(
        folder.resolve("scores.csv"),
        out -> writeScores(Table.open(Table.Format.CSV, out, ScoreTable.COLUMNS)));
    try (SegmentFiles.Sink sink =
        SegmentFiles.file(LabelFormat.CSV, folder.resolve("segments.csv"))) {
      writeSegments(sink, List.of());
    }
  }

  private void print(Table.Format format, Console console) throws IOException {
    boolean json = format == Table.Format.JSON;
    console.out().write(json ? "{\"scores\": " : "");
    writeScores(Table.open(format, console.out(), ScoreTable.COLUMNS));
    if (json) {
      console.out().write(", \"segments\": ");
      writeSegments(SegmentFiles.stream(LabelFormat.JSON, console.out()), List.of());
      console.println("}");
    } else if (format == Table.Format.TABLE) {
      console.out().write(console.isQuiet() ? "\n" : "\n" + ScoreTable.MEANING + "\n\n");
      if (segments.values().stream()
          .flatMap(List::stream)
          .allMatch(segment -> NOT_SPEECH.contains(segment.label()))) {
        console.println("No speech was found.");
      }
      writeSegments(SegmentFiles.table(console, true), NOT_SPEECH);
    }
    console.out().flush();
  }

  private void writeScores(Table table) throws IOException {
    try (table) {
      for (Map.Entry<Entry, List<Score>> scored : scores.entrySet()) {
        ScoreTable.write(table, scored.getKey().name(), scored.getValue());
      }
    }
  }

  private void writeSegments(SegmentFiles.Sink sink, List<String> leftOut) throws IOException {
    for (Map.Entry<Entry, List<Segment>> tagged : segments.entrySet()) {
      List<Segment> shown =
          tagged.getValue().stream().filter(segment -> !leftOut.contains(segment.label())).toList();
      SegmentFiles.write(sink, tagged.getKey(), shown);
    }
    sink.finish();
  }
}
