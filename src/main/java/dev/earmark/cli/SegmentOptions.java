package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.io.OutputNames;
import dev.earmark.io.Source;
import dev.earmark.io.Suggestions;
import dev.earmark.label.LabelFormat;
import dev.earmark.math.InputException;
import dev.earmark.matrix.MatrixFiles;
import java.io.IOException;
import java.nio.file.Files;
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

  /** Opens the place that the options name. A new path with no extension is a folder. */
  static SegmentFiles.Sink open(
      Arguments arguments, Console console, Corpus corpus, OutputNames names) throws IOException {
    String asked = arguments.find(FORMAT).orElse(TABLE);
    Path output = arguments.find(OUTPUT).orElse(null);
    if (output == null && asked.equals(TABLE)) {
      return SegmentFiles.table(console, inSeconds(corpus.entries()));
    }
    String extension = output == null ? "" : Source.of(output).extension();
    boolean folder =
        output != null
            && (Files.isDirectory(output) || (extension.isEmpty() && !Files.exists(output)));
    LabelFormat format =
        asked.equals(TABLE)
            ? byExtension(folder ? "" : extension)
            : Suggestions.choose("--format", asked, LabelFormat.class);
    if (output != null && folder) {
      return SegmentFiles.folder(format, output, names);
    }
    InputException.require(
        format.holdsMany() || corpus.size() == 1,
        "a .%s file holds one recording, but there are %d; name a folder with -o, or choose rttm, mlf or csv",
        format.extension(),
        corpus.size());
    return output == null
        ? SegmentFiles.stream(format, console.out())
        : SegmentFiles.file(format, names.check(output));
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

  private static LabelFormat byExtension(String extension) {
    for (LabelFormat format : LabelFormat.values()) {
      if (format.extension().equalsIgnoreCase(extension)) {
        return format;
      }
    }
    return LabelFormat.CSV;
  }

  private static List<String> formats() {
    List<String> words = new ArrayList<>(List.of(TABLE));
    for (LabelFormat format : LabelFormat.values()) {
      words.add(Suggestions.spelling(format));
    }
    return words;
  }
}
