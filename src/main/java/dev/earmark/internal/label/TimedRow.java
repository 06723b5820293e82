package dev.earmark.internal.label;

import dev.earmark.internal.io.Csv;
import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of two numbers and a label, as Audacity, HTK, TIMIT, xwaves and tables without a header
 * have them.
 *
 * @param rest the cells after the numbers. If only spaces part the line, they are one
 */
record TimedRow(long line, String first, String second, List<String> rest, boolean spaced) {
  /** The comma is tried last, since it may be a decimal one. */
  private static final char[] SEPARATORS = {'\t', ';', ' ', ','};

  /**
   * All the rows. Lines above the first are taken for titles, unless they look like damaged rows.
   */
  static List<TimedRow> all(String text) {
    List<TimedRow> rows = new ArrayList<>();
    List<InputException> titles = new ArrayList<>();
    Lines.forEach(
        text,
        (content, line) -> {
          TimedRow row = of(content, line);
          if (row != null) {
            rows.add(row);
          } else if (isFrequencyRange(content)) {
            return;
          } else if (!rows.isEmpty() || looksLikeOne(content)) {
            throw malformed(content, line);
          } else if (titles.isEmpty()) {
            titles.add(malformed(content, line));
          }
        });
    if (rows.isEmpty() && !titles.isEmpty()) {
      throw titles.get(0);
    }
    return rows;
  }

  /** The rows among the first lines of a file, for telling its format. */
  static List<TimedRow> first(String text) {
    List<TimedRow> rows = new ArrayList<>();
    Iterator<String> lines = text.lines().limit(100).iterator();
    while (lines.hasNext()) {
      TimedRow row = of(lines.next(), 0);
      if (row != null) {
        rows.add(row);
      }
    }
    return rows;
  }

  /** Audacity writes this under a label that has a range of frequencies. */
  static boolean isFrequencyRange(String text) {
    return text.startsWith("\\") || text.startsWith("\"\\\"");
  }

  /** Whether a line has a number where a time goes. */
  private static boolean looksLikeOne(String text) {
    for (char separator : SEPARATORS) {
      List<String> cells = cells(text, separator);
      if (isNumber(cells.get(0)) || (cells.size() > 2 && isNumber(cells.get(1)))) {
        return true;
      }
    }
    return false;
  }

  /** The row on a line, or null. */
  static @Nullable TimedRow of(String text, long line) {
    for (char separator : SEPARATORS) {
      List<String> cells = cells(text, separator);
      if (cells.size() >= 2 && isNumber(cells.get(0)) && isNumber(cells.get(1))) {
        List<String> rest = cells.subList(2, cells.size());
        return new TimedRow(
            line, cells.get(0).strip(), cells.get(1).strip(), rest, separator == ' ');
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
    // Audacity quotes nothing, so a quote is part of its label, unless the quotes hold a tab.
    boolean quoted =
        text.startsWith("\"") || (text.endsWith("\"") && text.matches(".*\t\"[^\"]*\t[^\"]*\""));
    boolean bare = separator == '\t' && !quoted;
    return bare ? List.of(text.split("\t", -1)) : Csv.split(text, separator);
  }

  /** The cell after the numbers, or nothing. */
  String label() {
    return rest.isEmpty() ? "" : rest.get(0);
  }

  void addTo(ParsedLabels labels, String label) {
    labels.add(line, ParsedLabels.time(first, line), ParsedLabels.time(second, line), label);
  }

  boolean isWhole() {
    return isWhole(first) && isWhole(second);
  }

  static boolean isWhole(String number) {
    for (int i = 0; i < number.length(); i++) {
      char c = number.charAt(i);
      if (c != '-' && (c < '0' || c > '9')) {
        return false;
      }
    }
    return true;
  }

  static boolean isNumber(String cell) {
    return !Double.isNaN(Numbers.parse(cell.strip()));
  }

  static InputException malformed(String text, long line) {
    return InputException.of(
        "line %d is %s; a label needs a start, an end and a name, such as \"0.5 1.25 speech\"",
        line, TextFiles.quote(text));
  }
}
