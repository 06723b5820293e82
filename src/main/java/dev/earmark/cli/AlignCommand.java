package dev.earmark.cli;

import dev.earmark.model.Ability;
import dev.earmark.model.Model;
import dev.earmark.task.Earmark;
import dev.earmark.task.Segmenter;
import java.io.IOException;
import java.nio.file.Path;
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
        List.of(
            OptionGroup.of("Options", CommonOptions.MODEL, TEXT, CommonOptions.SPARK),
            SegmentOptions.GROUP,
            ReportOptions.GROUP,
            CorpusOptions.GROUP),
        List.of(
            "earmark align -m words.json --list audio/takes/list.csv",
            "earmark align -m words.json audio/words/yes/f1.wav --text yes -o yes.TextGrid"));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    Path file = arguments.get(CommonOptions.MODEL);
    Model model = Earmark.load(file);
    model.require(Ability.ALIGN);
    String text = arguments.find(TEXT).orElse("").strip();
    Segmenter aligner =
        (entry, listener, sink) ->
            model
                .align(
                    entry.words().isEmpty() && !text.isEmpty()
                        ? entry.withWords(List.of(text.split("\\s+")))
                        : entry,
                    listener)
                .forEach(sink);
    new SegmentJob(arguments, console, model, aligner).run("aligning", "Alignment");
  }
}
