package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.model.Model;
import dev.earmark.task.Earmark;
import dev.earmark.task.Tagging;
import java.io.IOException;
import java.util.List;

/** Finds the times of known transcripts. */
final class AlignCommand implements Command {
  private static final Option<String> TEXT =
      Option.text("text", "WORDS", "The transcript of every input for which no list gives one");

  @Override
  public Usage usage() {
    return new Usage(
        "-m MODEL --list LIST",
        "Find the times of the words in a known transcript",
        "The model comes from fit --by-label. A transcript is its labels between spaces, in the"
            + " list's text column. Silence may fall before, between and after them.",
        "model output format list text report",
        List.of(
            OptionGroup.of(
                "Options",
                CommonOptions.MODEL,
                TEXT,
                ControlOptions.SWITCH_COST,
                CommonOptions.SPARK),
            SegmentOptions.GROUP,
            ReportOptions.GROUP,
            CorpusOptions.GROUP),
        List.of(
            "earmark align -m words.json --list audio/takes/list.csv",
            "earmark align -m words.json audio/words/yes/f1.wav --text yes -o yes.TextGrid"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Model model = Earmark.load(arguments.get(CommonOptions.MODEL));
    Tagging aligning =
        Tagging.aligning(
            arguments.find(ControlOptions.SWITCH_COST).map(model::withSwitchCost).orElse(model));
    SegmentOptions.write(aligning, arguments.apply(run.corpus(true), TEXT, Corpus::withText), run);
  }
}
