package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.crf.Shape;
import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import dev.earmark.model.CrfModel;
import dev.earmark.optim.Fit;
import dev.earmark.task.CrfFitting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Fits a CRF and saves it. */
final class FitCrfCommand implements Command {

  @Override
  public Usage usage() {
    List<OptionGroup> groups = new ArrayList<>();
    groups.add(
        OptionGroup.of("Output", FitCommand.OUTPUT, CommonOptions.FORMAT, CommonOptions.SPARK));
    groups.addAll(CrfGroup.GROUPS);
    groups.add(ReportOptions.GROUP);
    groups.add(CorpusOptions.GROUP);
    groups.add(FrontEndGroup.GROUP);
    return new Usage(
        "INPUT... -o MODEL",
        "Fit a CRF tagger to recordings and their annotations",
        "Fits a linear-chain CRF that gives each frame one of the annotations' labels, and prints"
            + " log p(labels | inputs) under the saved model. With no options it chooses the frames"
            + " and the size of a hidden network to suit the sound and the labels.",
        "output list labels map-label background mix report",
        groups,
        List.of(
            "earmark fit-crf audio/takes -o tagger.json",
            "earmark fit-crf audio/takes --hidden 0 --context 4 --l1 2 -o linear.json",
            "earmark fit-crf audio/takes --map-label '*=speech' --mix 4 --pitch -o robust.json"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Console console = run.console();
    CrfFitting fitting = CrfGroup.read(arguments);
    Corpus corpus = FitCommand.prepare(run, true);
    Fit<CrfModel> fit = fitting.on(run.engine()).fit(corpus, console);
    FitCommand.save(fit, corpus, run);
    print(fit, arguments.get(CommonOptions.FORMAT), console);
  }

  private static void print(Fit<CrfModel> training, TableFormat format, Console console)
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
