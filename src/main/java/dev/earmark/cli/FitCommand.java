package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.hmm.Hmm;
import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.internal.task.ReportFiles;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import dev.earmark.model.PhoneModel;
import dev.earmark.optim.Fit;
import dev.earmark.report.Report;
import dev.earmark.task.HmmFitting;
import dev.earmark.task.PhoneFitting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Fits GMM-HMMs and saves them. */
final class FitCommand implements Command {
  static final Option<Path> OUTPUT =
      Option.output("output", "MODEL", "The model file to write").withLetter('o');

  @Override
  public Usage usage() {
    return new Usage(
        "INPUT... -o MODEL",
        "Fit one GMM-HMM, one for each label, or phone models",
        "Fits a GMM-HMM to recordings or frame matrices, and prints the log-likelihood of the inputs"
            + " under the saved model. With ranges of --states or --components, it prints a row for"
            + " each shape and keeps the one with the lowest BIC. With --dictionary, it fits"
            + " phone models to transcripts, for align and tag.",
        "output by-label dictionary states components list adapt report",
        List.of(
            OptionGroup.of("Output", OUTPUT, CommonOptions.FORMAT, CommonOptions.SPARK),
            FitGroup.GROUP,
            FitGroup.LABELS,
            PhoneGroup.GROUP,
            ReportOptions.GROUP,
            CorpusOptions.GROUP,
            FrontEndGroup.GROUP),
        List.of(
            "earmark fit audio/takes -o takes.json",
            "earmark fit audio/words --by-label -o words.json",
            "earmark fit audio/sentences --dictionary audio/sentences.dict -o phones.json",
            "earmark fit audio/hello-world.wav --features raw --states 2..6 -o hello.json"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Console console = run.console();
    if (arguments.has(PhoneGroup.DICTIONARY)) {
      PhoneFitting phones = PhoneGroup.read(arguments);
      Corpus corpus = prepare(run, true);
      PhoneGroup.refuseIdleLabels(arguments, corpus);
      Fit<PhoneModel> fit = phones.on(run.engine()).fit(corpus, console);
      save(fit, corpus, run);
      PhoneGroup.print(fit, arguments.get(CommonOptions.FORMAT), console);
      return;
    }
    arguments.refuse("without `dictionary`", PhoneGroup.FROM_SCRATCH);
    HmmFitting fitting = FitGroup.read(arguments, arguments.get(FitGroup.BY_LABEL));
    Corpus corpus = prepare(run, fitting.isByLabel());
    List<Fit<HmmModel>> results = fitting.on(run.engine()).fitShapes(corpus, console);
    Fit<HmmModel> best = Fit.best(results);
    save(best, corpus, run);
    print(results, best, arguments.get(CommonOptions.FORMAT), console);
  }

  /** Reads the inputs of a fit, and claims its outputs. */
  static Corpus prepare(Invocation run, boolean labelled) {
    Path output = run.arguments().get(OUTPUT);
    ReportFiles reports = ReportOptions.read(run.arguments());
    Corpus corpus = run.corpus(labelled || reports.page() != null);
    ModelFiles.claim(run.outputs(), output);
    reports.claim(run.outputs());
    return corpus;
  }

  /** Writes the outputs that {@link #prepare} claimed. */
  static void save(Fit<? extends Model> fit, Corpus corpus, Invocation run) {
    ModelFiles.write(fit.model(), run.outputs().open(run.arguments().get(OUTPUT)));
    ReportOptions.read(run.arguments())
        .write(
            run.outputs(),
            new Report("Fit", corpus, fit.model()),
            Report::costFigure,
            run.console());
    noteCap(fit, run.console());
    run.commit();
  }

  /** Says so if a fit stopped short of converging. */
  static void noteCap(Fit<?> result, Console console) {
    if (!result.converged()) {
      console.note(
          "stopped at the cap of " + result.iterations() + " iterations; --iterations raises it");
    }
  }

  private static void print(
      List<Fit<HmmModel>> results, Fit<HmmModel> best, TableFormat format, Console console)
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
      for (Fit<HmmModel> result : results) {
        Hmm hmm = result.model().hmms().hmms().get(0);

        table.row(
            hmm.states(),
            hmm.mixtures().get(0).components(),
            result.frames(),
            result.iterations(),
            result.converged() ? "tolerance" : "iteration cap",
            result.logLikelihood(),
            result.logLikelihood() / (double) result.frames(),
            result.aic(),
            result.bic(),
            result.equals(best) ? "yes" : "no");
      }
    }
  }
}
