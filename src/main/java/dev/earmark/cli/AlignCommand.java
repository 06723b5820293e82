package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.model.Ability;
import dev.earmark.model.Model;
import dev.earmark.task.Earmark;
import dev.earmark.task.Tagging;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Finds the times of known transcripts. */
final class AlignCommand implements Command {
  private static final Option<String> TEXT =
      Option.text("text", "WORDS", "The transcript of every input for which no list gives one");

  private static final Option<Path> DICTIONARY =
      Option.path(
          "dictionary",
          "FILE",
          "Add these pronunciations; they replace the model's own for their words");
  private static final Option<Path> SUMMARY =
      Option.output(
          "summary", "FILE.csv", "Also write what to check in each recording, worst first");

  @Override
  public Usage usage() {
    return new Usage(
        "INPUT...",
        "Find the times of the words and phones in known transcripts",
        "With no -m, the built-in English model and dictionary align. A transcript is a .lab or .txt"
            + " file beside its recording, a TextGrid or subtitles of utterances, or a list's text"
            + " column. Words with a confidence under 0.5 are doubted. A model from fit --by-label"
            + " aligns its own labels, without phones.",
        "output format dictionary model list text report",
        List.of(
            OptionGroup.of(
                "Options",
                CommonOptions.MODEL,
                DICTIONARY,
                TEXT,
                SUMMARY,
                ControlOptions.SWITCH_COST,
                CommonOptions.SPARK),
            SegmentOptions.GROUP,
            CommonOptions.REPORTS,
            CorpusOptions.GROUP),
        List.of(
            "earmark align audio/sentences --format textgrid -o grids",
            "earmark align audio/words/yes/f1.wav --text yes",
            "earmark align -m words.json --list audio/takes/list.csv"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Corpus corpus = arguments.apply(run.corpus(true), TEXT, Corpus::withText);
    if (!run.reports().isAsked() && corpus.entries().stream().allMatch(Entry::hasText)) {
      arguments.refuse("where `text` or a list gives every transcript", CorpusOptions.OF_LABELS);
    }
    Model model = run.model(Earmark::aligner);
    if (!model.can(Ability.PHONES)) {
      arguments.refuse("on a model without phones", DICTIONARY);
    } else if (!run.reports().isAsked()) {
      PhoneGroup.refuseIdleLabels(arguments, corpus);
    }
    model =
        arguments.apply(model, DICTIONARY, (own, file) -> own.phoneModels().withDictionary(file));
    model = arguments.apply(model, ControlOptions.SWITCH_COST, Model::withSwitchCost);
    SegmentOptions.write(
        arguments.apply(Tagging.aligning(model), SUMMARY, Tagging::withSummary), corpus, run);
  }
}
