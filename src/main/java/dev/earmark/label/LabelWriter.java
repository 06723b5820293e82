package dev.earmark.label;

import dev.earmark.internal.io.Csv;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.label.HtkText;
import dev.earmark.internal.label.Lines;
import dev.earmark.internal.label.NameIndex;
import dev.earmark.internal.label.Parsed;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Writes segments as they come: {@link #begin} for each recording, {@link #write} for each of its
 * segments in order, and {@link #finish} once. Only a TextGrid, which starts with its size, waits.
 */
public final class LabelWriter {
  private final LabelFormat format;
  private final Writer out;
  private final Set<String> identifiers = new HashSet<>();
  private final List<Segment> waiting = new ArrayList<>();
  private String recording = "";
  private String identifier = "";
  private long written;

  LabelWriter(LabelFormat format, Writer out) throws IOException {
    this.format = format;
    this.out = out;
    out.write(
        switch (format) {
          case MLF -> "#!MLF!#\n";
          case CSV -> Csv.row(List.of("file", "start", "end", "label", "confidence"));
          case JSON -> "[";
          default -> "";
        });
  }

  /** Starts a recording. RTTM, CTM and MLF use its base name, or its path if that is taken. */
  public void begin(String name) throws IOException {
    boolean first = identifiers.isEmpty();
    InputException.require(
        first || format.holdsMany(),
        "a .%s file holds one recording; write to a folder with -o, or choose rttm, mlf or csv",
        format.extension());
    recording = name;
    String path = NameIndex.stem(name.equals("-") ? "stdin" : name).replace('\\', '/');
    identifier = path.substring(path.lastIndexOf('/') + 1);
    if (!identifiers.add(word(identifier))) {
      identifier = path;
    }
    if (format == LabelFormat.MLF) {
      out.write((first ? "" : ".\n") + HtkText.quoted("*/" + identifier + ".lab") + "\n");
    }
  }

  /** Writes a segment of the current recording. */
  public void write(Segment segment) throws IOException {
    if (format == LabelFormat.TEXTGRID) {
      waiting.add(segment);
    } else {
      out.write(row(segment));
    }
    written++;
  }

  private String row(Segment segment) {
    String start = Numbers.plain(segment.start());
    String label = segment.label();
    double confidence = segment.confidence();
    return switch (format) {
      case AUDACITY, TEXTGRID ->
          start + "\t" + Numbers.plain(segment.end()) + "\t" + oneLine(label) + "\n";
      case HTK, MLF ->
          Math.round(segment.start() * 1e7)
              + " "
              + Math.round(segment.end() * 1e7)
              + " "
              + HtkText.write(label)
              + "\n";
      case RTTM ->
          "SPEAKER "
              + nist(segment)
              + " <NA> <NA> "
              + word(label)
              + (Double.isNaN(confidence) ? " <NA>" : " " + Numbers.plain(confidence))
              + " <NA>\n";
      case CTM ->
          nist(segment)
              + " "
              + word(label)
              + (Double.isNaN(confidence) ? "" : " " + Numbers.plain(confidence))
              + "\n";
      case CSV -> Csv.row(List.of(recording, segment.start(), segment.end(), label, confidence));
      case JSON -> (written == 0 ? "\n  " : ",\n  ") + json(segment);
    };
  }

  private String nist(Segment segment) {
    String duration = Numbers.plain(Parsed.after(segment.end(), -segment.start()));
    return word(identifier) + " 1 " + Numbers.plain(segment.start()) + " " + duration;
  }

  private String json(Segment segment) {
    var fields = Json.object("file", recording, "start", segment.start(), "end", segment.end());
    fields.put("label", segment.label());
    fields.put("confidence", segment.confidence());
    return Json.text(fields);
  }

  /** Ends the file, and flushes the writer without closing it. */
  public void finish() throws IOException {
    if (format == LabelFormat.TEXTGRID) {
      writeTextGrid();
    } else if (format == LabelFormat.JSON) {
      out.write("\n]\n");
    } else if (format == LabelFormat.MLF && !identifiers.isEmpty()) {
      out.write(".\n");
    }
    out.flush();
  }

  /** Praat wants intervals from end to end, so gaps become empty ones. */
  private void writeTextGrid() throws IOException {
    Annotation all = new Annotation(recording, waiting, "", List.of());
    double end = all.end() > 0 ? all.end() : 1;
    List<Segment> intervals = all.cover(end, Listener.SILENT);
    String head =
        """
        File type = "ooTextFile"
        Object class = "TextGrid"

        xmin = 0
        xmax = %1$s
        tiers? <exists>
        size = 1
        item []:
            item [1]:
                class = "IntervalTier"
                name = "labels"
                xmin = 0
                xmax = %1$s
                intervals: size = %2$s
        """;
    out.write(head.formatted(Numbers.plain(end), intervals.size()));
    int number = 0;
    for (Segment interval : intervals) {
      number++;
      out.write("        intervals [" + number + "]:\n");
      out.write("            xmin = " + Numbers.plain(interval.start()) + "\n");
      out.write("            xmax = " + Numbers.plain(interval.end()) + "\n");
      out.write("            text = \"" + interval.label().replace("\"", "\"\"") + "\"\n");
    }
  }

  private static String oneLine(String text) {
    return text.replace('\t', ' ').replace('\n', ' ').replace('\r', ' ');
  }

  private static String word(String text) {
    String word = String.join("_", Lines.words(text));
    return word.isEmpty() ? "_" : word;
  }
}
