package dev.earmark.internal.matrix;

import dev.earmark.internal.io.Csv;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * How a CSV matrix is laid out, as its first lines show.
 *
 * @param headerLines the titles and column names above the first frame
 * @param separator a space stands for any run of spaces and tabs
 * @param indexed whether each row starts with its name, as pandas and R write by default
 * @param names those of the columns, or nothing if the header is missing or only numbers them
 */
record CsvLayout(
    int headerLines, char separator, boolean indexed, int columns, List<String> names) {
  /**
   * Why a file can be read in two ways.
   *
   * @param cause the two ways, and the remedy
   * @param reading the one that is taken
   * @param even whether nothing in the file speaks for that one
   */
  record Doubt(String cause, String reading, boolean even) {}

  /** Words that stand for a missing value, and so do not make their row a header. */
  private static final Set<String> MISSING =
      Set.of("nan", "-nan", "inf", "-inf", "infinity", "-infinity", "na", "n/a", "null", "none");

  /** A frame may well be 0 or 0,1, but with so many columns such a row is not taken for one. */
  private static final int UNLIKELY_FRAME = 3;

  static CsvLayout of(List<String> lines, Consumer<Doubt> doubts) {
    int first = 0;
    while (first < lines.size() && !hasValue(lines.get(first))) {
      first++;
    }
    // A lone column's missing value, as pandas writes it. Under a title, it is only an empty row.
    InputException.require(
        first == 0 || !lines.get(0).equals("\"\""),
        "row 1, column 1 is empty; replace it with a finite number such as 1234.5");
    InputException.require(
        first < lines.size(),
        "there are no rows of numbers; give a row a frame, or name a list of files with `list`");
    List<String> rows =
        lines.subList(first, lines.size()).stream().filter(line -> !line.isBlank()).toList();
    char guess = separator(rows.get(0));
    boolean headed =
        first > 0 && cells(lines.get(first - 1), guess).size() == cells(rows.get(0), guess).size();
    boolean numbered = !headed && numbersTheColumns(rows, doubts);
    String header =
        numbered
            ? rows.get(0)
            : header(lines.subList(0, first), guess, cells(rows.get(0), guess).size());
    rows = numbered ? rows.subList(1, rows.size()) : rows;
    char separator = hasDecimalCommas(rows, header, doubts) ? ';' : separator(rows.get(0));
    List<String> names = cells(header, separator);
    int width = cells(rows.get(0), separator).size();
    // A last column that has a name counts even if its first cell is empty, which is then refused.
    width =
        separator != ' ' && Csv.split(rows.get(0), separator).size() == names.size()
            ? names.size()
            : width;
    InputException.require(
        !names.contains("path"), "this is a list of files, not a matrix; name it with `list`");
    // R's write.table gives the column of row names no name at all.
    boolean unnamed =
        names.size() == width - 1 && header.startsWith("\"") && rows.get(0).startsWith("\"");
    boolean indexed =
        width > 1
            && (unnamed
                || (names.size() == width
                    && names.get(0).matches("|Unnamed: 0")
                    && !names.get(1).isEmpty()));
    int columns =
        Limits.within("the number of columns", indexed ? width - 1 : width, 1, Limits.DIMENSIONS);
    names = indexed && !unnamed ? names.subList(1, width) : names;
    boolean telling =
        !numbered
            && names.size() == columns
            && Set.copyOf(names).size() == columns
            && !names.contains("")
            && !(columns == 1 && names.get(0).contains(" "));
    return new CsvLayout(
        numbered ? first + 1 : first, separator, indexed, columns, telling ? names : List.of());
  }

  /**
   * The line with the names of the columns. Titles may stand above it and units below, so it is the
   * first with a cell for each column, or else the last.
   */
  private static String header(List<String> above, char separator, int width) {
    List<String> lines =
        above.stream()
            .map(line -> line.replaceFirst("^# *", ""))
            .filter(line -> !cells(line, separator).isEmpty())
            .toList();
    return lines.stream()
        .filter(line -> width > 1 && separator != ' ' && cells(line, separator).size() == width)
        .findFirst()
        .orElse(lines.isEmpty() ? "" : lines.get(lines.size() - 1));
  }

  /** Where the columns with these names are. Without names on either side, all are in place. */
  int[] positions(List<String> wanted) {
    if (names.isEmpty() || wanted.isEmpty()) {
      return IntStream.range(0, columns).toArray();
    }
    List<String> lower = names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    int[] positions =
        wanted.stream()
            .mapToInt(
                name ->
                    names.contains(name)
                        ? names.indexOf(name)
                        : lower.indexOf(name.toLowerCase(Locale.ROOT)))
            .toArray();
    InputException.require(
        Arrays.stream(positions).allMatch(position -> position >= 0),
        "its columns are %s, but the model's are %s; rename them, or remove the header to take them in order",
        Suggestions.some(names),
        Suggestions.some(wanted));
    return positions;
  }

  /**
   * Whether rows such as 1,5 are one number each. The header, a leading zero or a whole number
   * tells.
   */
  private static boolean hasDecimalCommas(
      List<String> rows, String header, Consumer<Doubt> doubts) {
    if (!rows.stream().allMatch(row -> row.strip().matches("-?\\d+(,\\d+([eE][-+]?\\d+)?)?"))
        || rows.stream().noneMatch(row -> row.contains(","))) {
      return false;
    }
    int named = cells(header, ',').size();
    if (named == 2) {
      return false;
    }
    boolean decimal =
        named == 1 || rows.stream().anyMatch(row -> row.strip().matches("-0,.*|.*,0\\d.*"));
    // Decimals end in a zero only where all have one length.
    boolean pairs =
        rows.stream().anyMatch(row -> row.strip().endsWith("0"))
            && rows.stream()
                    .map(row -> row.strip().length() - row.strip().indexOf(','))
                    .distinct()
                    .count()
                > 1;
    if (!decimal && !pairs && rows.stream().allMatch(row -> row.contains(","))) {
      String cause =
          "rows such as "
              + TextFiles.quote(rows.get(0))
              + " could be two columns, or one with a decimal comma; add a header that names each column";
      doubts.accept(new Doubt(cause, "two columns", true));
    }
    return decimal;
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
  private static boolean numbersTheColumns(List<String> rows, Consumer<Doubt> doubts) {
    List<String> cells = cells(rows.get(0), separator(rows.get(0)));
    boolean indexed = cells.get(0).isEmpty();
    List<String> names = indexed ? cells.subList(1, cells.size()) : cells;
    if (rows.size() == 1
        || !IntStream.range(0, names.size())
            .allMatch(i -> names.get(i).equals(String.valueOf(i)))) {
      return false;
    }
    char separator = separator(rows.get(1));
    List<List<String>> later = rows.stream().skip(1).map(row -> cells(row, separator)).toList();
    // A column of floats has decimals in every row that pandas writes, and the first row has none.
    boolean header =
        indexed
            || IntStream.range(0, names.size())
                .anyMatch(
                    i ->
                        later.stream()
                            .allMatch(row -> i < row.size() && !row.get(i).matches("-?\\d+")));
    String doubt =
        "its first row, "
            + TextFiles.quote(rows.get(0))
            + ", could be a frame, or the header that pandas writes; put the columns' names above it or in its place";
    InputException.require(header || names.size() < UNLIKELY_FRAME, "%s", doubt);
    boolean whole = later.stream().flatMap(List::stream).allMatch(cell -> cell.matches("-?\\d+"));
    if (!indexed && (header ? names.size() == 1 : whole)) {
      doubts.accept(
          new Doubt(doubt, header ? "the header" : "a frame", !header && !later.contains(names)));
    }
    return header;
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
