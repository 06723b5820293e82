package dev.earmark.internal.label;

import dev.earmark.internal.io.Csv;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.label.LabelUnit;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the formats whose rows are two numbers and a label: Audacity, HTK's label and master label
 * files, TIMIT, xwaves, and CSV without a header.
 */
final class RowReader {
  private static final Set<String> HTK_EXTENSIONS = Set.of("lab", "rec");
  private static final Set<String> TIMIT_EXTENSIONS = Set.of("phn", "wrd");

  /** A row, and whether only spaces part its fields, so that more may follow the label. */
  private record Row(long line, String first, String second, String rest, boolean spaced) {}

  private final Parsed parsed = new Parsed();
  private final List<Row> rows = new ArrayList<>();
  private @Nullable InputException skipped;
  private @Nullable String recording;

  private RowReader() {}

  static Parsed read(String text, String extension) {
    RowReader reader = new RowReader();
    Lines.forEach(text, reader::collect);
    if (reader.rows.isEmpty() && reader.skipped != null) {
      throw reader.skipped;
    }
    boolean htk = HTK_EXTENSIONS.contains(extension);
    boolean whole = reader.rows.stream().allMatch(row -> isWhole(row.first) && isWhole(row.second));
    if (reader.isXwaves(text, htk, whole)) {
      reader.addXwaves();
    } else {
      reader.rows.forEach(row -> reader.add(Parsed.UNNAMED, row, htk));
      if (whole && htk) {
        reader.parsed.unit = LabelUnit.AUTO;
      } else if (whole && TIMIT_EXTENSIONS.contains(extension)) {
        reader.parsed.unit = LabelUnit.SAMPLES;
      }
    }
    reader.parsed.recording(Parsed.UNNAMED);
    return reader.parsed;
  }

  static Parsed readMlf(String text) {
    RowReader reader = new RowReader();
    reader.parsed.unit = LabelUnit.AUTO;
    Lines.forEach(text, reader::addMlf);
    InputException.require(
        reader.recording == null, "the last entry has no closing \".\"; the file may be cut short");
    return reader.parsed;
  }

  private void addMlf(String text, long line) {
    String bare = text.strip();
    if (recording == null) {
      InputException.require(
          bare.length() > 2 && bare.startsWith("\"") && bare.endsWith("\""),
          "line %d is %s; start each entry with a name in quotes, such as \"*/a.lab\"",
          line,
          TextFiles.quote(bare));
      recording = HtkText.unescape(bare.substring(1, bare.length() - 1));
      parsed.recording(recording);
    } else if (bare.equals(".")) {
      recording = null;
    } else {
      Row row = split(bare, line);
      if (row == null) {
        throw malformed(bare, line);
      }
      add(recording, row, true);
    }
  }

  private void collect(String text, long line) {
    if (text.startsWith("\\") || text.startsWith("\"\\\"")) {
      return; // Audacity's frequency range for the label above.
    }
    Row row = split(text, line);
    if (row != null) {
      rows.add(row);
    } else if (!rows.isEmpty() || isDamagedRow(text)) {
      throw malformed(text, line);
    } else if (skipped == null) {
      skipped = malformed(text, line);
    }
  }

  /** Above the first row, a line is taken for a title unless it has a number where times go. */
  private static boolean isDamagedRow(String text) {
    for (char separator : "\t; ,".toCharArray()) {
      List<String> cells = cells(text, separator);
      if (isNumber(cells.get(0)) || (cells.size() > 2 && isNumber(cells.get(1)))) {
        return true;
      }
    }
    return false;
  }

  /** The comma is tried last, since it may be a decimal one. */
  private static @Nullable Row split(String text, long line) {
    for (char separator : "\t; ,".toCharArray()) {
      List<String> cells = cells(text, separator);
      if (cells.size() >= 2 && isNumber(cells.get(0)) && isNumber(cells.get(1))) {
        String rest = cells.size() > 2 ? cells.get(2) : "";
        return new Row(line, cells.get(0).strip(), cells.get(1).strip(), rest, separator == ' ');
      }
      if (separator != ' ' && cells.size() > 2 && isNumber(cells.get(0))) {
        return null; // Another separator would cut "1 204,5" in two.
      }
    }
    return null;
  }

  private static List<String> cells(String text, char separator) {
    if (separator == ' ') {
      return Lines.words(text, 3);
    }
    // Audacity quotes nothing, so a quote in its label is part of the label.
    boolean bare = separator == '\t' && !text.startsWith("\"");
    return bare ? List.of(text.split("\t", -1)) : Csv.split(text, separator);
  }

  private void add(String name, Row row, boolean htk) {
    String label = row.rest;
    if (htk && row.spaced) {
      label = HtkText.label(label, isWhole(row.first) && isWhole(row.second));
    }
    double start = Parsed.time(row.first, row.line);
    parsed.add(name, row.line, start, Parsed.time(row.second, row.line), label, Double.NaN);
  }

  /** The second column of xwaves is a colour, and a line with only "#" ends its header. */
  private boolean isXwaves(String text, boolean htk, boolean whole) {
    if (!rows.stream().allMatch(row -> row.second.length() <= 3 && isWhole(row.second))) {
      return false;
    }
    boolean oneColour = rows.stream().map(Row::second).distinct().count() == 1;
    boolean header = text.lines().limit(100).anyMatch(line -> line.strip().equals("#"));
    return header ? oneColour || !whole : htk && oneColour && !whole && rows.size() > 1;
  }

  private void addXwaves() {
    double start = 0;
    for (Row row : rows) {
      double end = Parsed.time(row.first, row.line);
      String label = row.rest.split(" ; ", 2)[0]; // Festival's features follow a semicolon.
      parsed.add(Parsed.UNNAMED, row.line, start, end, label, Double.NaN);
      start = end;
    }
  }

  private static boolean isNumber(String cell) {
    return !Double.isNaN(Numbers.parse(cell.strip()));
  }

  private static boolean isWhole(String number) {
    return number.chars().allMatch(c -> c == '-' || (c >= '0' && c <= '9'));
  }

  private static InputException malformed(String text, long line) {
    return InputException.of(
        "line %d is %s; a label needs a start, an end and a name, such as \"0.5 1.25 speech\"",
        line, TextFiles.quote(text));
  }
}
