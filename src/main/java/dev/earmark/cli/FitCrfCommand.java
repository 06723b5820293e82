package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.crf.Shape;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.model.CrfModel;
import dev.earmark.optim.Fit;
import dev.earmark.report.Report;
import dev.earmark.task.CrfFitting;
import dev.earmark.task.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Fits a CRF and saves it. */
final class FitCrfCommand implements Command {
  private static final Option<Path> OUTPUT =
      Option.output("output", "MODEL", "The model file to write").withLetter('o');

  @Override
  public Usage usage() {
    List<OptionGroup> groups = new ArrayList<>();
    groups.add(OptionGroup.of("Output", OUTPUT, CommonOptions.FORMAT, CommonOptions.SPARK));
    groups.addAll(CrfGroup.GROUPS);
    groups.add(ReportOptions.GROUP);
    groups.add(CorpusOptions.GROUP);
    groups.add(FrontEndGroup.GROUP);
    return new Usage(
        "INPUT... -o MODEL",
        "Fit a CRF tagger to recordings and their annotations",
        "Fits a linear-chain CRF that gives each frame one of the annotations' labels, and prints"
            + " log p(labels | inputs) under the saved model. With no options it sizes a hidden"
            + " network to the data, holds some out and stops early; with under 3000 labelled"
            + " frames it stays linear.",
        groups,
        List.of(
            "earmark fit-crf audio/takes -o tagger.json",
            "earmark fit-crf audio/takes --hidden 0 --context 4 --l1 2 -o linear.json",
            "earmark fit-crf audio/takes --map-label '*=speech' --mix 4 --pitch -o robust.json"));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    Path output = arguments.get(OUTPUT);
    CrfFitting fitting = CrfGroup.read(arguments);
    try (Engine engine = Engines.open(arguments)) {
      Corpus corpus = CorpusOptions.read(arguments, console);
      OutputNames names = arguments.outputNames(corpus.sources());
      names.check(output);
      ReportOptions.check(arguments, names);
      Fit<CrfModel> result = fitting.on(engine).fit(corpus, console);
      ModelFiles.write(result.model(), output);
      print(result, arguments.get(CommonOptions.FORMAT), console);
      FitCommand.noteCap(result, console);
      console.note("wrote " + output);
      Report report = new Report("Fit", corpus, result.model());
      ReportOptions.write(arguments, console, report, report::costFigure);
    }
  }

  private static void print(Fit<CrfModel> training, Table.Format format, Console console)
      throws IOException {
    Shape shape = training.model().crf().shape();
    try (Table table =
        console.table(
            format,
            Column.count("labels"),
            Column.count("hidden"),
            Column.count("context"),
            Column.count("frames"),
            Column.count("iterations"),
            Column.text("stopped"),
            Column.number("log_likelihood", 2),
            Column.number("per_frame", 4),
            Column.number("held_out_error", 4))) {
      table.row(
          shape.labels(),
          shape.hidden(),
          shape.context(),
          training.frames(),
          training.iterations(),
          training.converged() ? "tolerance" : "iteration cap",
          training.logLikelihood(),
          training.logLikelihood() / (double) training.frames(),
          training.heldOutError());
    }
  }
}
