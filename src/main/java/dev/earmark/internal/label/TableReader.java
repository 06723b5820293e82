package dev.earmark.internal.label;

import dev.earmark.internal.io.CsvTable;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Numbers;
import dev.earmark.label.LabelUnit;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads segments with named fields: a CSV table with a header, or an array of JSON objects. */
final class TableReader {
  private static final List<String> START =
      List.of("start", "onset", "begin", "tmin", "xmin", "from");
  private static final List<String> END = List.of("end", "offset", "stop", "tmax", "xmax", "to");
  private static final List<String> DURATION = List.of("duration", "dur", "length");
  private static final List<String> FILE = List.of("file", "path", "filename", "recording");
  private static final List<String> LABEL =
      List.of(
          "label", "eventlabel", "annotation", "class", "speaker", "word", "phone", "text", "name");

  /** What "Begin Time (s)", "onset_s" and "end_ms" add to a column's name. */
  private static final Pattern DECORATION =
      Pattern.compile("[ _(\\[](s|sec|secs|seconds|ms|samples?)[)\\]]?$|time|[^a-z]");

  private TableReader() {}

  static boolean isHeader(List<String> header) {
    List<String> names = bare(header);
    boolean ends = !Collections.disjoint(names, END) || !Collections.disjoint(names, DURATION);
    return ends && !Collections.disjoint(names, START);
  }

  /** Gives null for text with no such header. */
  static @Nullable Parsed readCsv(String text) {
    CsvTable found = CsvTable.find(text, TableReader::isHeader);
    if (found == null) {
      return null;
    }
    CsvTable table = new CsvTable(bare(found.header()), found.rows());
    int start = table.column(START);
    int end = table.column(END);
    int duration = table.column(DURATION);
    int label = table.column(LABEL);
    int file = table.column(FILE);
    int confidence = table.column(List.of("confidence"));
    InputException.require(label >= 0, "no column holds the labels; call one \"label\"");
    Parsed parsed = new Parsed();
    parsed.unit = unit(found.header().get(start));
    if (file < 0) {
      parsed.recording(Parsed.UNNAMED);
    }
    for (CsvTable.Row row : table.rows()) {
      long line = row.line();
      InputException.require(
          file < 0 || !row.get(file).isEmpty(), "line %d names no file; fill it in", line);
      double from = Parsed.time(row.get(start), line);
      double to =
          end >= 0
              ? Parsed.time(row.get(end), line)
              : Parsed.after(from, Parsed.time(row.get(duration), line));
      parsed.add(row.get(file), line, from, to, row.get(label), Numbers.parse(row.get(confidence)));
    }
    return parsed;
  }

  static Parsed readJson(Json document) {
    InputException.require(
        document.isArray(), "this is not an array of segments; if it is a model, name it with -m");
    Parsed parsed = new Parsed();
    for (Json row : document.asList()) {
      double start = row.get("start").asDouble();
      double end = row.get("end").asDouble();
      if (start < 0 || end < start) {
        throw row.fault("runs from %s to %s; correct the times", start, end);
      }
      double confidence = row.has("confidence") ? row.get("confidence").asDouble() : Double.NaN;
      parsed
          .recording(row.has("file") ? row.get("file").asString() : Parsed.UNNAMED)
          .add(new Segment(start, end, row.get("label").asString(), confidence));
    }
    return parsed;
  }

  private static LabelUnit unit(String startColumn) {
    if (startColumn.contains("sample")) {
      return LabelUnit.SAMPLES;
    }
    return startColumn.contains("ms") ? LabelUnit.MILLISECONDS : LabelUnit.SECONDS;
  }

  private static List<String> bare(List<String> header) {
    return header.stream().map(name -> DECORATION.matcher(name).replaceAll("")).toList();
  }
}
