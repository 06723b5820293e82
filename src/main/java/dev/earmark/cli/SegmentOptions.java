package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.task.SegmentFiles;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelWriter;
import dev.earmark.task.Tagging;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The options that say which segments go where, and in what format. */
final class SegmentOptions {
  private static final String TABLE = "table";

  static final Option<String> FORMAT =
      Option.oneOf(
          "format",
          formats(),
          "How to write the segments (default: table, or by the extension of -o)");
  private static final Option<Path> OUTPUT =
      Option.output(
              "output", "FILE|DIR", "Write to a file, or to a folder with a file for each input")
          .withLetter('o');
  static final Option<String> KEEP =
      Option.text(
          "keep", "LABEL", "Write and cut only the segments with this label; may be repeated");
  private static final Option<Path> CLIPS =
      Option.output(
          "clips", "DIR", "Also cut each segment into a WAV file, in the original quality");

  static final OptionGroup GROUP = OptionGroup.of("Writing segments", FORMAT, OUTPUT, KEEP, CLIPS);

  private SegmentOptions() {}

  /** Runs a job, and sends its segments wherever the options say. */
  static void write(Tagging job, Corpus corpus, Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Tagging tagging = arguments.has(KEEP) ? job.withKept(arguments.all(KEEP)) : job;
    tagging = arguments.apply(tagging, CLIPS, Tagging::withClips).on(run.engine());
    LabelFormat format =
        arguments
            .find(FORMAT)
            .filter(word -> !word.equals(TABLE))
            .map(LabelFormat::named)
            .orElse(null);
    LabelWriter screen = null;
    if (!arguments.has(OUTPUT)) {
      screen =
          format == null
              ? new SegmentTable(run.console(), corpus)
              : SegmentFiles.stream(format, corpus, run.console().out());
    } else if (format == null) {
      arguments.refuse("as table with -o", FORMAT);
      tagging = tagging.withOutput(arguments.get(OUTPUT));
    } else {
      tagging = tagging.withOutput(arguments.get(OUTPUT)).withFormat(format);
    }
    if (!tagging.write(corpus, run.outputs(), screen, run.reports(), run.console()).isEmpty()) {
      run.console().succeeded();
      run.noteOutputs();
    }
  }

  private static List<String> formats() {
    List<String> words = new ArrayList<>(List.of(TABLE));
    for (LabelFormat format : LabelFormat.writable()) {
      words.add(Suggestions.spelling(format));
    }
    return words;
  }
}
