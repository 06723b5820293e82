package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.hmm.Hmm;
import dev.earmark.internal.hmm.Training;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.report.Report;
import dev.earmark.task.Engine;
import dev.earmark.task.HmmFitting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Fits GMM-HMMs and saves them. */
final class FitCommand implements Command {
  private static final Option<Path> OUTPUT =
      Option.output("output", "MODEL", "The model file to write").withLetter('o');

  @Override
  public Usage usage() {
    return new Usage(
        "INPUT... -o MODEL",
        "Fit one GMM-HMM, or one for each label",
        "Fits a GMM-HMM to recordings or frame matrices, and prints the log-likelihood of the inputs"
            + " under the saved model. With ranges of --states or --components, it prints a row for"
            + " each shape and keeps the one with the lowest BIC.",
        List.of(
            OptionGroup.of("Output", OUTPUT, CommonOptions.FORMAT, CommonOptions.SPARK),
            FitGroup.GROUP,
            FitGroup.LABELS,
            ReportOptions.GROUP,
            CorpusOptions.GROUP,
            FrontEndGroup.GROUP),
        List.of(
            "earmark fit audio/takes -o takes.json",
            "earmark fit audio/words --by-label -o words.json",
            "earmark fit audio/hello-world.wav --features raw --states 2..6 -o hello.json"));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    Path output = arguments.get(OUTPUT);
    HmmFitting fitting = FitGroup.read(arguments);
    FitGroup.warnOfOverridden(arguments, console);
    try (Engine engine = Engines.open(arguments)) {
      Corpus corpus = CorpusOptions.read(arguments, console);
      OutputNames names = arguments.outputNames(corpus.sources());
      names.check(output);
      ReportOptions.check(arguments, names);
      List<HmmFitting.Result> results =
          fitting
              .on(engine)
              .fitShapes(
                  corpus, FitGroup.states(arguments), FitGroup.components(arguments), console);
      HmmFitting.Result best = HmmFitting.best(results);
      ModelFiles.write(best.model(), output);
      print(results, best, arguments.get(CommonOptions.FORMAT), console);
      noteCap(best.training(), console);
      console.note("wrote " + output);
      Report report = new Report("Fit", corpus, best.model());
      ReportOptions.write(arguments, console, report, report::costFigure);
    }
  }

  /** Says so if a fit stopped short of converging. */
  static void noteCap(Training training, Console console) {
    if (!training.converged()) {
      console.note(
          "stopped at the cap of " + training.iterations() + " iterations; --iterations raises it");
    }
  }

  private static void print(
      List<HmmFitting.Result> results, HmmFitting.Result best, Table.Format format, Console console)
      throws IOException {
    try (Table table =
        console.table(
            format,
            Column.count("states"),
            Column.count("components"),
            Column.count("frames"),
            Column.count("iterations"),
            Column.text("stopped"),
            Column.number("log_likelihood", 2),
            Column.number("per_frame", 4),
            Column.number("aic", 1),
            Column.number("bic", 1),
            Column.text("kept"))) {
      for (HmmFitting.Result result : results) {
        Hmm hmm = result.model().hmms().hmms().get(0);
        Training training = result.training();
        table.row(
            hmm.states(),
            hmm.mixtures().get(0).components(),
            training.frames(),
            training.iterations(),
            training.converged() ? "tolerance" : "iteration cap",
            training.logLikelihood(),
            training.logLikelihood() / (double) training.frames(),
            training.aic(),
            training.bic(),
            result.equals(best) ? "yes" : "no");
      }
    }
  }
}
