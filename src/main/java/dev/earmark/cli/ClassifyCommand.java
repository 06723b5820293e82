package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import dev.earmark.model.Ability;
import dev.earmark.model.Classification;
import dev.earmark.model.Model;
import dev.earmark.task.Earmark;
import java.io.IOException;
import java.util.List;

/** Names each clip. */
final class ClassifyCommand implements Command {
  private static final Option<Integer> TOP =
      Option.integer("top", "Give this many labels for each input, best first").withDefault(1);
  private static final Option<Double> THRESHOLD =
      Option.number("threshold", "P", "Give no label whose confidence is below this, from 0 to 1")
          .withDefault(0.0);

  @Override
  public Usage usage() {
    return new Usage(
        "-m MODEL INPUT...",
        "Name each clip with the label that explains it best",
        "The model comes from fit --by-label. The confidence is the probability of the label among"
            + " the model's own. A clip that gets no label keeps a row, with the label empty.",
        "model top threshold list format",
        List.of(
            OptionGroup.of(
                "Options",
                CommonOptions.MODEL,
                TOP,
                THRESHOLD,
                CommonOptions.FORMAT,
                CommonOptions.SPARK),
            CorpusOptions.GROUP),
        List.of(
            "earmark classify -m words.json audio/words/yes",
            "earmark classify -m words.json --list audio/words/list.csv --top 2 --format csv"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();

    int top = Limits.within("--top", arguments.get(TOP), 1, Limits.LABELS);
    double threshold = arguments.get(THRESHOLD);
    InputException.require(
        threshold >= 0 && threshold <= 1, "--threshold must be from 0 to 1, got %s", threshold);
    Model model = Earmark.load(arguments.get(CommonOptions.MODEL));
    model.require(Ability.CLASSIFY);
    Corpus corpus = run.corpus(false);
    try (Table table =
        run.console()
            .table(
                arguments.get(CommonOptions.FORMAT),
                Column.text("file"),
                Column.text("label"),
                Column.number("confidence", 3))) {
      run.each(
          "classifying",
          corpus,
          (entry, listener) -> model.classify(entry.input(), listener),
          (entry, answer) -> write(table, entry.name(), answer, top, threshold));
    }
  }

  private static void write(
      Table table, String file, Classification answer, int top, double threshold)
      throws IOException {
    List<Classification.Guess> ranked = answer.ranked();
    int count = 0;
    while (count < Math.min(top, ranked.size()) && ranked.get(count).confidence() >= threshold) {
      table.row(file, ranked.get(count).label(), ranked.get(count).confidence());
      count++;
    }
    if (count == 0) {
      table.row(file, "", answer.confidence());
    }
  }
}
