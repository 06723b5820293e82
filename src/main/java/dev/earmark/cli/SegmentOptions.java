package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.io.Source;
import dev.earmark.label.LabelFormat;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The options that say which segments go where, and in what format. */
final class SegmentOptions {
  private static final String TABLE = "table";

  static final Option<String> FORMAT =
      Option.oneOf(
          "format",
          formats(),
          "How to write the segments (default: table, or by the extension of -o)");
  static final Option<Path> OUTPUT =
      Option.output(
              "output", "FILE|DIR", "Write to a file, or to a folder with a file for each input")
          .withLetter('o');
  static final Option<String> KEEP =
      Option.text(
          "keep", "LABEL", "Write and cut only the segments with this label; may be repeated");
  static final Option<Path> CLIPS =
      Option.output(
          "clips", "DIR", "Also cut each segment into a WAV file, in the original quality");
  static final OptionGroup GROUP = OptionGroup.of("Writing segments", FORMAT, OUTPUT, KEEP, CLIPS);

  private SegmentOptions() {}

  /** The labels to keep, out of the model's. */
  static List<String> kept(Arguments arguments, List<String> labels) {
    for (String label : arguments.all(KEEP)) {
      if (!labels.contains(label)) {
        throw InputException.of(
            "--keep: the model has no label %s; %s", label, Suggestions.remedy(label, labels));
      }
    }
    return arguments.has(KEEP) ? arguments.all(KEEP) : labels;
  }

  /** Opens the place that the options name. */
  static SegmentFiles.Sink open(
      Arguments arguments, Console console, Corpus corpus, OutputNames names) throws IOException {
    String asked = arguments.find(FORMAT).orElse(TABLE);
    Path output = arguments.find(OUTPUT).orElse(null);
    if (output == null && asked.equals(TABLE)) {
      return SegmentFiles.table(console, inSeconds(corpus.entries()));
    }
    String extension =
        output == null || Files.isDirectory(output) ? "" : Source.of(output).extension();
    Optional<LabelFormat> implied = byExtension(extension);
    LabelFormat format =
        asked.equals(TABLE) ? implied.orElse(LabelFormat.CSV) : LabelFormat.named(asked);
    boolean oneFileServes = format.holdsMany() || corpus.size() == 1;
    if (output != null) {
      // A new path is a folder if it has no extension, or has an unknown one and must hold several
      // files.
      boolean likeFolder = extension.isEmpty() || (implied.isEmpty() && !oneFileServes);
      if (Files.exists(output) ? Files.isDirectory(output) : likeFolder) {
        return SegmentFiles.folder(format, output, names);
      }
    }
    InputException.require(
        oneFileServes,
        "a .%s file holds one recording, but there are %d; name a folder with -o, or choose rttm, mlf or csv",
        format.extension(),
        corpus.size());
    if (output == null) {
      return SegmentFiles.stream(format, console.out());
    }
    // A label file beside the input may be an earlier run's. Only the report reads it.
    OutputNames spared =
        ReportOptions.isAsked(arguments) ? names : arguments.outputNames(corpus.statedSources());
    return SegmentFiles.file(format, spared.check(output));
  }

  static boolean inSeconds(List<Entry> entries) {
    for (Entry entry : entries) {
      Source source = entry.source();
      if (source != null && !MatrixFiles.isMatrix(source)) {
        return true;
      }
    }
    return false;
  }

  private static Optional<LabelFormat> byExtension(String extension) {
    for (LabelFormat format : LabelFormat.writable()) {
      if (format.extension().equalsIgnoreCase(extension)) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }

  private static List<String> formats() {
    List<String> words = new ArrayList<>(List.of(TABLE));
    for (LabelFormat format : LabelFormat.writable()) {
      words.add(Suggestions.spelling(format));
    }
    return words;
  }
}
