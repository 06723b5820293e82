package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.audio.DecodedAudio;
import dev.earmark.internal.task.ScoreTable;
import dev.earmark.internal.task.SegmentFiles;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.Segment;
import dev.earmark.model.Ability;
import dev.earmark.model.Model;
import dev.earmark.report.Report;
import dev.earmark.task.Analysis;
import dev.earmark.task.Earmark;
import dev.earmark.task.HmmFitting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;

/** The main job: fits an HMM, finds the odd recordings, and finds the speech in each. */
final class AnalyzeCommand implements Command {
  private static final Option<Path> OUTPUT =
      Option.output(
              "output", "DIR", "Also write model.json, scores.csv, segments.csv and report.html")
          .withLetter('o');
  private static final Option<Path> TAGGER =
      Option.path("tagger", "MODEL", "Tag with this model in place of the built-in speech tagger");

  /** More segments than this would scroll the table off a screen. */
  private static final int MOST_SEGMENTS = 30;

  @Override
  public Usage usage() {
    return new Usage(
        "INPUT... [-o DIR]",
        "Find the odd recordings, and the speech in each",
        "This is the main job. It fits one GMM-HMM to all the inputs. For each it prints the length, the"
            + " share of speech, the log-likelihood, how unusual it is among the others and what is"
            + " wrong with it, and it ends with those that need a listen. As CSV it prints the scores alone.",
        "output fail-on-findings list states components format",
        List.of(
            OptionGroup.of("Options", OUTPUT, FindingsText.GATE, TAGGER, CommonOptions.FORMAT),
            CommonOptions.REPORTS,
            FitGroup.GROUP,
            FrontEndGroup.GROUP,
            CorpusOptions.GROUP),
        List.of("earmark analyze audio/session", "earmark analyze audio/takes -o results"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Console console = run.console();
    HmmFitting fitting = FitGroup.read(arguments, false);
    if (fitting.isByLabel()) {
      arguments.refuse("without a lone HMM", FindingsText.GATE);
    }
    Optional<Path> folder = arguments.find(OUTPUT);

    Corpus corpus =
        run.corpus(
            folder.isPresent() || arguments.has(CommonOptions.REPORT) || fitting.isByLabel());
    folder.ifPresent(place -> Analysis.claim(run.outputs(), place));
    run.reports().claim(run.outputs());
    Model tagger = arguments.find(TAGGER).map(Earmark::load).orElseGet(Earmark::speechTagger);
    Analysis analysis =
        DecodedAudio.keptDuring(
                () -> {
                  Optional<Analysis> made = Earmark.analyze(corpus, fitting, tagger, console);
                  made.ifPresent(found -> write(found, folder, run));
                  return made;
                })
            .orElse(null);
    if (analysis == null) {
      return;
    }
    FitCommand.noteCap(analysis.fit(), console);
    FindingsText findings = new FindingsText(run);
    analysis.rows().forEach(row -> findings.add(row.entry(), row.screening()));
    TableFormat format = arguments.get(CommonOptions.FORMAT);
    if (format == TableFormat.TABLE) {
      printRows(analysis, console);
      printSegments(analysis, corpus, folder, console);
      if (analysis.fit().model().can(Ability.SCREEN)) {
        findings.print();
      }
    } else {
      printData(analysis, corpus, format, console);
    }
  }

  private static void write(Analysis analysis, Optional<Path> folder, Invocation run) {
    run.console().succeeded();
    folder.ifPresent(place -> analysis.write(run.outputs(), place, run.console()));
    run.commit(analysis.report(), Report::segmentFigure);
  }

  private static void printData(
      Analysis analysis, Corpus corpus, TableFormat format, Console console) throws IOException {
    boolean json = format == TableFormat.JSON;
    ScoreTable layout = new ScoreTable(analysis.fit().model().can(Ability.SCREEN), json);
    console.out().write(json ? "{\"scores\": " : "");
    analysis.writeScores(layout, format.open(console.out(), layout.columns()));
    if (json) {
      console.out().write(", \"segments\": ");
      analysis.writeSegments(
          SegmentFiles.stream(LabelFormat.JSON, corpus, console.out()), segment -> true);
      console.println("}");
    }
  }

  private static void printRows(Analysis analysis, Console console) throws IOException {
    TableBuilder table = new TableBuilder();
    for (Analysis.Row row : analysis.rows()) {
      OptionalDouble speech = analysis.speechShare(row);
      table
          .row()
          .text("file", row.entry().name())
          .number("seconds", 1, ScoreTable.cell(row.seconds()))
          .count("frames", row.seconds().isPresent() ? null : row.score().frames())
          .count("speech", speech.isPresent() ? Math.round(100 * speech.getAsDouble()) + "%" : null)
          .cell(ScoreTable.LOG_LIKELIHOOD, row.score().logLikelihood())
          .cell(ScoreTable.PER_FRAME, row.score().perFrame())
          .cell(ScoreTable.UNUSUALNESS, ScoreTable.cell(row.screening().unusualness()))
          .cell(ScoreTable.FINDINGS, row.screening().words());
    }
    table.print(console, TableFormat.TABLE);
    if (!console.isQuiet()) {
      console.println("\n" + analysis.fit().model().describe().scoreMeaning());
    }
  }

  private static void printSegments(
      Analysis analysis, Corpus corpus, Optional<Path> folder, Console console) throws IOException {
    Predicate<Segment> speech = segment -> !analysis.isBackground(segment);
    long count =
        analysis.rows().stream().flatMap(row -> row.segments().stream()).filter(speech).count();
    console.println("");
    if (count == 0) {
      console.println("No speech was found.");
    } else if (count <= MOST_SEGMENTS) {
      analysis.writeSegments(new SegmentTable(console, corpus), speech);
    } else {
      String where =
          folder
              .map(place -> "they are in " + place.resolve("segments.csv"))
              .orElse("write them out with -o DIR");
      console.println(Console.printable(count + " segments of speech were found; " + where + "."));
    }
  }
}
