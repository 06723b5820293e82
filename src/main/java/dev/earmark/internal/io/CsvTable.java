package dev.earmark.internal.io;

import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * A table as spreadsheets save it: commas, semicolons or tabs, perhaps a title above the header,
 * empty rows anywhere, and perhaps a row of totals.
 *
 * @param header the column names, in lower case
 */
public record CsvTable(List<String> header, List<Row> rows) {
  private static final int TITLE_LINES = 30;

  /** A row that is not empty, and the line on which it starts. */
  public record Row(long line, List<String> cells) {
    /** A cell, which is empty if the row is short or the column is -1. */
    public String get(int column) {
      return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }
  }

  private record Header(int line, char separator, List<String> names) {}

  /** Reads the table under the first line that is accepted as a header, or null if none is. */
  public static @Nullable CsvTable find(String text, Predicate<List<String>> isHeader) {
    Header header = header(text, isHeader);
    return header == null
        ? null
        : new CsvTable(header.names, rows(text, header.line, header.separator, header.names));
  }

  /** Whether one of the first lines is accepted as a header. */
  public static boolean hasHeader(String text, Predicate<List<String>> isHeader) {
    return header(text, isHeader) != null;
  }

  private static @Nullable Header header(String text, Predicate<List<String>> isHeader) {
    List<String> lines = text.lines().limit(TITLE_LINES).toList();
    for (int index = 0; index < lines.size(); index++) {
      String line = lines.get(index);
      if (line.isEmpty() || Character.isDigit(line.charAt(0))) {
        continue;
      }
      for (char separator : new char[] {',', ';', '\t'}) {
        List<String> names = new ArrayList<>();
        for (String cell : Csv.split(line, separator)) {
          names.add(TextFiles.tidy(cell).toLowerCase(Locale.ROOT));
        }
        if (isHeader.test(names)) {
          return new Header(index + 1, separator, names);
        }
      }
    }
    return null;
  }

  private static List<Row> rows(String text, int skipped, char separator, List<String> header) {
    List<Row> rows = new ArrayList<>();
    long line = skipped + 1L;
    try (CSVParser parser = Csv.parser(after(text, skipped), separator)) {
      for (CSVRecord record : parser) {
        List<String> cells = new ArrayList<>(record.size());
        for (String cell : record) {
          cells.add(Csv.unescape(cell.trim()));
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isBlank()) {
          cells.remove(cells.size() - 1);
        }
        if (cells.size() > header.size()) {
          throw InputException.of(
              "line %d has %d cells, but the header has %d; put quotes around text with a '%s'",
              line, cells.size(), header.size(), separator == '\t' ? "tab" : separator);
        }
        if (!cells.isEmpty() && !cells.equals(List.of("```"))) {
          rows.add(new Row(line, cells));
        }
        line = skipped + parser.getCurrentLineNumber() + 1;
      }
    } catch (IOException | UncheckedIOException e) {
      throw InputException.causedBy(
          e, "line %d opens a quote that is never closed; close it", line);
    }
    return endsWithTotals(rows) ? rows.subList(0, rows.size() - 1) : rows;
  }

  /** Whether the last row is called a total, and has the sum of a column. */
  private static boolean endsWithTotals(List<Row> rows) {
    if (rows.size() < 2) {
      return false;
    }
    Row last = rows.get(rows.size() - 1);
    List<Row> above = rows.subList(0, rows.size() - 1);
    return last.cells.stream().anyMatch(cell -> cell.matches("(?i)(grand )?totals?:?|sum:?"))
        && IntStream.range(0, last.cells.size())
            .anyMatch(
                column -> {
                  double sum =
                      above.stream().mapToDouble(row -> Numbers.parse(row.get(column))).sum();
                  return sum > 0 && Math.abs(sum - Numbers.parse(last.get(column))) < 1e-6 * sum;
                });
  }

  private static String after(String text, int lines) {
    int at = 0;
    for (String line : text.lines().limit(lines).toList()) {
      at += line.length();
      at += text.startsWith("\r\n", at) ? 2 : 1;
    }
    return text.substring(Math.min(at, text.length()));
  }

  /** The position of the first of these names that is a column, or -1. */
  public int column(List<String> names) {
    for (String name : names) {
      if (header.contains(name)) {
        InputException.require(
            header.indexOf(name) == header.lastIndexOf(name),
            "two columns are called %s; rename one",
            name);
        return header.indexOf(name);
      }
    }
    return -1;
  }
}
