package dev.earmark.internal.matrix;

import dev.earmark.internal.io.Csv;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How a CSV matrix is laid out, as its first lines show.
 *
 * @param headerLines the titles and column names above the first frame
 * @param separator a space stands for any run of spaces and tabs
 * @param indexed whether each row starts with its name, as pandas and R write by default
 */
record CsvLayout(int headerLines, char separator, boolean indexed, int columns) {
  /** Words that stand for a missing value, and so do not make their row a header. */
  private static final Set<String> MISSING =
      Set.of("nan", "-nan", "inf", "-inf", "infinity", "-infinity", "na", "n/a", "null", "none");

  static CsvLayout of(List<String> lines) {
    int first = 0;
    while (first < lines.size() && !hasValue(lines.get(first))) {
      first++;
    }
    InputException.require(
        first < lines.size(),
        "there are no rows of numbers; give a row a frame, or name a list of files with `list`");
    char separator = separator(lines.get(first));
    if (first + 1 < lines.size() && numbersTheColumns(lines.get(first), lines.get(first + 1))) {
      first++;
      separator = separator(lines.get(first));
    }
    List<String> names = first == 0 ? List.of() : cells(lines.get(first - 1), separator);
    int width = cells(lines.get(first), separator).size();
    boolean indexed =
        width > 1 && names.size() == width && names.get(0).isEmpty() && !names.get(1).isEmpty();
    InputException.require(
        !names.contains("path"), "this is a list of files, not a matrix; name it with `list`");
    int columns =
        Limits.within("the number of columns", indexed ? width - 1 : width, 1, Limits.DIMENSIONS);
    return new CsvLayout(first, separator, indexed, columns);
  }

  private static boolean hasValue(String line) {
    List<String> cells = cells(line, separator(line));
    long values = cells.stream().filter(CsvLayout::isValue).count();
    boolean comment = line.startsWith("# ");
    // Words between spaces are a title, even with a year or a number among them.
    return !comment && values > 0 && (separator(line) != ' ' || 2 * values > cells.size());
  }

  private static boolean isValue(String cell) {
    String plain = Normalizer.normalize(cell, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    return !Double.isNaN(Numbers.parse(plain))
        || MISSING.contains(plain)
        || Csv.startsWithError(cell);
  }

  /** pandas names columns 0, 1, 2 and so on, which differ from a frame by having no decimals. */
  private static boolean numbersTheColumns(String line, String next) {
    List<String> cells = cells(line, separator(line));
    boolean indexed = cells.get(0).isEmpty();
    List<String> names = indexed ? cells.subList(1, cells.size()) : cells;
    return IntStream.range(0, names.size()).allMatch(i -> names.get(i).equals(String.valueOf(i)))
        && (indexed
            || (names.size() > 2 && next.contains("."))
            || (names.size() == 2 && hasOnlyDecimals(next)));
  }

  private static boolean hasOnlyDecimals(String line) {
    return cells(line, separator(line)).stream().allMatch(cell -> cell.contains("."));
  }

  private static char separator(String line) {
    if (line.indexOf(';') >= 0) {
      return ';';
    }
    if (line.strip().indexOf('\t') >= 0 && !line.contains(",\t")) {
      return '\t';
    }
    return line.indexOf(',') >= 0 || line.strip().indexOf(' ') < 0 ? ',' : ' ';
  }

  /** The cells of a line, without the empty ones at its end. */
  private static List<String> cells(String line, char separator) {
    List<String> cells = new ArrayList<>();
    for (String cell : Csv.split(line, separator)) {
      if (separator != ' ' || !cell.isEmpty()) {
        cells.add(TextFiles.tidy(cell));
      }
    }
    while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
    return cells;
  }
}
