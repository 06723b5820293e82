package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.crf.Shape;
import dev.earmark.model.CrfModel;
import dev.earmark.optim.Fit;
import dev.earmark.task.CrfFitting;
import java.io.IOException;
import java.util.List;

/** Fits a CRF and saves it. */
final class FitCrfCommand implements Command {

  @Override
  public Usage usage() {

    return new Usage(
        "INPUT... -o MODEL",
        "Fit a CRF tagger to recordings and their annotations",
        "Fits a linear-chain CRF that gives each frame one of the annotations' labels, and prints"
            + " log p(labels | inputs) under the saved model. With no options it chooses the frames"
            + " and the size of a hidden network to suit the sound and the labels.",
        "output list labels map-label background mix report",
        List.of(
            OptionGroup.of("Output", FitCommand.OUTPUT, CommonOptions.FORMAT, CommonOptions.SPARK),
            CrfGroup.GROUP,
            CrfGroup.TRAINING,
            CommonOptions.REPORTS,
            CorpusOptions.GROUP,
            FrontEndGroup.GROUP),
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
    Shape shape = fit.model().crf().shape();
    TableBuilder table =
        new TableBuilder()
            .row()
            .count("labels", shape.labels())
            .count("hidden", shape.hidden())
            .count("context", shape.context());
    FitCommand.addOutcome(table, fit)
        .number("held_out_error", 4, fit.heldOutError())
        .print(console, arguments.get(CommonOptions.FORMAT));
  }
}
