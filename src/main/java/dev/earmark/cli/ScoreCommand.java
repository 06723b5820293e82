package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.Table;
import dev.earmark.internal.task.MatrixFolder;
import dev.earmark.internal.task.ScoreTable;
import dev.earmark.model.Ability;
import dev.earmark.model.Model;
import dev.earmark.model.Score;
import dev.earmark.task.Earmark;
import dev.earmark.task.Scoring;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Prints log-likelihoods, and what a lone HMM finds odd. */
final class ScoreCommand implements Command {
  private static final Option<Boolean> TOTAL =
      Option.flag("total", "Sum over the inputs, leaving a row for each HMM");
  private static final Option<Path> AGAINST =
      Option.path("against", "MODEL", "Give log-likelihood ratios to this background model");

  @Override
  public Usage usage() {
    return new Usage(
        "-m MODEL INPUT...",
        "Print the log-likelihood of each input, and what is odd about it",
        "There is a row for each input and HMM. A log-likelihood is the logarithm of a density, so"
            + " it may be positive, and higher is better. With a CRF, it is the log probability of"
            + " the input's annotation. A lone HMM also says how unusual each input is beside"
            + " those that it was fitted on, and names its faults.",
        "model total against fail-on-findings list format",
        List.of(
            OptionGroup.of(
                "Options",
                CommonOptions.MODEL,
                TOTAL,
                AGAINST,
                FindingsText.GATE,
                CommonOptions.FORMAT,
                CommonOptions.SPARK),
            TraceOptions.GROUP,
            CorpusOptions.GROUP),
        List.of(
            "earmark score -m takes.json audio/hello-world.wav",
            "earmark score -m takes.json audio/takes --total --format csv",
            "earmark score -m voices.json --against background.json audio/words/yes"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Console console = run.console();
    Model model = Earmark.load(arguments.get(CommonOptions.MODEL));
    Scoring scoring =
        arguments
            .find(AGAINST)
            .map(Earmark::loadHmms)
            .map(Scoring.of(model)::against)
            .orElse(Scoring.of(model));
    boolean screens = model.can(Ability.SCREEN);
    if (!screens) {
      arguments.refuse("without a lone HMM", FindingsText.GATE);
    }
    Corpus corpus = run.corpus(model.can(Ability.SCORE_LABELS));
    Optional<MatrixFolder> traces =
        TraceOptions.folder(arguments)
            .map(
                folder ->
                    new MatrixFolder(
                        run.outputs(), corpus, folder, arguments.get(TraceOptions.FORMAT)));
    TableFormat format = arguments.get(CommonOptions.FORMAT);
    boolean summed = arguments.get(TOTAL);
    ScoreTable layout = new ScoreTable(screens, format == TableFormat.JSON);
    FindingsText findings = new FindingsText(run);
    List<Entry> scored;
    try (Table table = format.open(console.out(), layout.columns())) {
      List<Score> totals = new ArrayList<>();
      scored =
          console.each(
              scoring.on(run.engine()).run(corpus, console),
              (entry, scores) -> {
                findings.add(entry, scores.get(0).screening());
                if (summed) {
                  Scoring.addTo(totals, scores);
                } else {
                  layout.write(table, entry.name(), scores);
                }
              });
      layout.write(table, "total", totals);
    }
    if (scored.isEmpty()) {
      return;
    }
    if (format == TableFormat.TABLE && !console.isQuiet()) {
      console.println("\n" + scoring.meaning());
      if (screens) {
        findings.print();
      }
    }
    traces.ifPresent(folder -> folder.writeTraces(scored, model, console));
    run.commit();
  }
}
