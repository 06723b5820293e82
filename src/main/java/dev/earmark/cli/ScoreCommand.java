package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.io.Source;
import dev.earmark.model.Ability;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import dev.earmark.model.Score;
import dev.earmark.task.Earmark;
import dev.earmark.task.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Prints log-likelihoods. */
final class ScoreCommand implements Command {
  private static final Option<Boolean> TOTAL =
      Option.flag("total", "Sum over the inputs, leaving a row for each HMM");
  private static final Option<Path> AGAINST =
      Option.path("against", "MODEL", "Give log-likelihood ratios to this background model");

  @Override
  public Usage usage() {
    return new Usage(
        "-m MODEL INPUT...",
        "Print the log-likelihood of each input",
        "There is a row for each input and HMM. A log-likelihood is the logarithm of a density, so"
            + " it may be positive, and higher is better. With a CRF, it is the log probability of"
            + " the input's annotation.",
        List.of(
            OptionGroup.of(
                "Options",
                CommonOptions.MODEL,
                TOTAL,
                AGAINST,
                CommonOptions.FORMAT,
                CommonOptions.SPARK),
            TraceFiles.GROUP,
            CorpusOptions.GROUP),
        List.of(
            "earmark score -m takes.json audio/hello-world.wav",
            "earmark score -m takes.json audio/takes --total --format csv",
            "earmark score -m words.json --against takes.json audio/words/yes"));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    Model model = ModelFiles.read(Source.of(arguments.get(CommonOptions.MODEL)));
    Engine.Work<List<Score>> work = work(model, arguments);
    Table.Format format = arguments.get(CommonOptions.FORMAT);
    boolean summed = arguments.get(TOTAL);
    try (Engine engine = Engines.open(arguments)) {
      Corpus corpus = CorpusOptions.read(arguments, console);
      List<Entry> scored;
      try (Table table = Table.open(format, console.out(), ScoreTable.COLUMNS)) {
        List<Score> totals = new ArrayList<>();
        scored =
            new Pass(engine, console, "scoring")
                .run(
                    corpus.entries(),
                    work,
                    (entry, scores) -> {
                      if (summed) {
                        add(scores, totals);
                      } else {
                        ScoreTable.write(table, entry.name(), scores);
                      }
                    });
        ScoreTable.write(table, "total", totals);
      }
      if (format == Table.Format.TABLE && !scored.isEmpty() && !console.isQuiet()) {
        console.println("\n" + meaning(model, arguments));
      }
      if (arguments.has(TraceFiles.FOLDER)) {
        TraceFiles.write(
            arguments, console, model, scored, arguments.outputNames(corpus.sources()));
      }
    }
  }

  private static Engine.Work<List<Score>> work(Model model, Arguments arguments) {
    if (!arguments.has(AGAINST)) {
      return model::score;
    }
    model.require(Ability.COMPARE);
    HmmModel background = Earmark.loadHmms(arguments.get(AGAINST));
    return (entry, listener) -> model.scoreAgainst(background, entry.input(), listener);
  }

  private static void add(List<Score> scores, List<Score> totals) {
    for (int i = 0; i < scores.size(); i++) {
      Score score = scores.get(i);
      if (i == totals.size()) {
        totals.add(score);
      } else {
        Score sum = totals.get(i);
        totals.set(
            i,
            new Score(
                sum.label(),
                sum.frames() + score.frames(),
                sum.logLikelihood() + score.logLikelihood()));
      }
    }
  }

  private static String meaning(Model model, Arguments arguments) {
    if (arguments.has(AGAINST)) {
      return "These are log-likelihood ratios: above 0, the model explains a recording better than the background.";
    }
    return model.describe().scoreMeaning();
  }
}
