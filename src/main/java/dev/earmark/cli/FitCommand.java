package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.hmm.Hmm;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.internal.task.ScoreTable;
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
            CommonOptions.REPORTS,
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
      PhoneGroup.summary(fit).print(console, arguments.get(CommonOptions.FORMAT));
      return;
    }
    arguments.refuse("without `dictionary`", PhoneGroup.FROM_SCRATCH);
    HmmFitting fitting = FitGroup.read(arguments, arguments.get(FitGroup.BY_LABEL));
    Corpus corpus = prepare(run, fitting.isByLabel());
    List<Fit<HmmModel>> results = fitting.on(run.engine()).fitShapes(corpus, console);
    Fit<HmmModel> best = Fit.best(results);
    save(best, corpus, run);
    TableBuilder table = new TableBuilder();
    for (Fit<HmmModel> fit : results) {
      Hmm hmm = fit.model().hmms().hmms().get(0);
      table
          .row()
          .count("states", hmm.states())
          .count("components", hmm.mixtures().get(0).components());
      addOutcome(table, fit)
          .number("aic", 1, fit.aic())
          .number("bic", 1, fit.bic())
          .text("kept", fit.equals(best) ? "yes" : "no");
    }
    table.print(console, arguments.get(CommonOptions.FORMAT));
  }

  /** Reads the inputs of a fit, and claims its outputs. */
  static Corpus prepare(Invocation run, boolean labelled) {
    Path output = run.arguments().get(OUTPUT);

    Corpus corpus = run.corpus(labelled || run.arguments().has(CommonOptions.REPORT));
    ModelFiles.claim(run.outputs(), output);
    run.reports().claim(run.outputs());
    return corpus;
  }

  /** Writes the outputs that {@link #prepare} claimed. */
  static void save(Fit<? extends Model> fit, Corpus corpus, Invocation run) {
    ModelFiles.write(fit.model(), run.outputs().open(run.arguments().get(OUTPUT)));
    noteCap(fit, run.console());
    run.commit(new Report("Fit", corpus, fit.model()), Report::costFigure);
  }

  /** Says so if a fit stopped short of converging. */
  static void noteCap(Fit<?> result, Console console) {
    if (!result.converged()) {
      console.note(
          "stopped at the cap of " + result.iterations() + " iterations; --iterations raises it");
    }
  }

  /** Adds the cells that every fit by iterations has. */
  static TableBuilder addOutcome(TableBuilder table, Fit<?> fit) {
    return table
        .count("frames", fit.frames())
        .count("iterations", fit.iterations())
        .text("stopped", fit.converged() ? "tolerance" : "iteration cap")
        .cell(ScoreTable.LOG_LIKELIHOOD, fit.logLikelihood())
        .cell(ScoreTable.PER_FRAME, fit.logLikelihood() / (double) fit.frames());
  }
}
