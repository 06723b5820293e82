package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.task.ReportFiles;
import dev.earmark.internal.task.ScoreTable;
import dev.earmark.internal.task.SegmentFiles;
import dev.earmark.label.LabelFormat;
import dev.earmark.model.Model;
import dev.earmark.report.Report;
import dev.earmark.task.Analysis;
import dev.earmark.task.Earmark;
import dev.earmark.task.HmmFitting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The main job: fits an HMM, scores each recording, and finds its speech. */
final class AnalyzeCommand implements Command {
  private static final Option<Path> OUTPUT =
      Option.output(
              "output", "DIR", "Also write model.json, scores.csv, segments.csv and report.html")
          .withLetter('o');
  private static final Option<Path> TAGGER =
      Option.path("tagger", "MODEL", "Tag with this model in place of the built-in speech tagger");

  @Override
  public Usage usage() {
    return new Usage(
        "INPUT... [-o DIR]",
        "Fit a GMM-HMM, score each recording and find its speech",
        "This is the main job. It fits one GMM-HMM to all the inputs, and prints the log-likelihood"
            + " of each and the speech segments that a CRF tags. As CSV it prints the scores alone.",
        "output list states components format",
        List.of(
            OptionGroup.of("Options", OUTPUT, TAGGER, CommonOptions.FORMAT),
            ReportOptions.GROUP,
            FitGroup.GROUP,
            FrontEndGroup.GROUP,
            CorpusOptions.GROUP),
        List.of("earmark analyze audio/", "earmark analyze audio/takes -o results"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Console console = run.console();
    HmmFitting fitting = FitGroup.read(arguments, false);
    Optional<Path> folder = arguments.find(OUTPUT);
    ReportFiles reports = ReportOptions.read(arguments);
    Corpus corpus = run.corpus(folder.isPresent() || reports.page() != null || fitting.isByLabel());
    folder.ifPresent(place -> Analysis.claim(run.outputs(), place));
    reports.claim(run.outputs());
    Model tagger = arguments.find(TAGGER).map(Earmark::load).orElseGet(Earmark::speechTagger);
    Analysis analysis = Earmark.analyze(corpus, fitting, tagger, console).orElse(null);
    if (analysis == null) {
      return;
    }
    console.succeeded();
    folder.ifPresent(place -> analysis.write(run.outputs(), place, console));
    reports.write(run.outputs(), analysis.report(), Report::segmentFigure, console);
    run.commit();
    print(analysis, corpus, arguments.get(CommonOptions.FORMAT), console);
    FitCommand.noteCap(analysis.fit(), console);
  }

  private static void print(Analysis analysis, Corpus corpus, TableFormat format, Console console)
      throws IOException {
    boolean json = format == TableFormat.JSON;
    console.out().write(json ? "{\"scores\": " : "");
    analysis.writeScores(format.open(console.out(), ScoreTable.COLUMNS));
    if (json) {
      console.out().write(", \"segments\": ");
      analysis.writeSegments(
          SegmentFiles.stream(LabelFormat.JSON, corpus, console.out()), segment -> true);
      console.println("}");
    } else if (format == TableFormat.TABLE) {
      console
          .out()
          .write(
              console.isQuiet()
                  ? "\n"
                  : "\n" + analysis.fit().model().describe().scoreMeaning() + "\n\n");
      if (analysis.rows().stream()
          .flatMap(row -> row.segments().stream())
          .allMatch(analysis::isBackground)) {
        console.println("No speech was found.");
      }
      analysis.writeSegments(
          new SegmentTable(console, corpus), segment -> !analysis.isBackground(segment));
    }
    console.out().flush();
  }
}
