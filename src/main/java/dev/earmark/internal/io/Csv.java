package dev.earmark.internal.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * Rows of CSV. Text that a spreadsheet would run as a formula, because it starts with one of {@code
 * = + - @}, a tab or a carriage return, gets an apostrophe in front.
 */
public final class Csv {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private static final CSVFormat QUOTED =
      CSVFormat.DEFAULT.builder().setQuoteMode(QuoteMode.ALL).get();

  private Csv() {}

  /** One row with its line end. Numbers keep full precision, and null is an empty cell. */
  public static String row(List<? extends @Nullable Object> cells) {
    StringBuilder row = new StringBuilder();
    try {
      for (int i = 0; i < cells.size(); i++) {
        String text = text(cells.get(i));
        // Some spreadsheets part cells at these too, and what follows could then be a formula.
        boolean risky = text != null && (text.contains(";") || text.contains("\t"));
        (risky ? QUOTED : CSVFormat.DEFAULT).print(text, row, i == 0);
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return row.append('\n').toString();
  }

  private static @Nullable String text(@Nullable Object value) {
    if (value instanceof Double number) {
      return Double.isNaN(number) ? null : Numbers.text(number.doubleValue());
    }
    String text = Objects.toString(value, null);
    return text != null && !(value instanceof Number) && needsEscape(text) ? "'" + text : text;
  }

  /** Whether text starts with what a spreadsheet leaves for a failed formula, such as #DIV/0!. */
  public static boolean startsWithError(String text) {
    return text.startsWith("#") && Pattern.compile("#(N/A|[A-Z/0]+[!?])").matcher(text).lookingAt();
  }

  /** The cells of one line, as they were before quoting. */
  public static List<String> split(String line, char separator) {
    if (line.indexOf('"') >= 0) {
      try (CSVParser parser = parser(line, separator)) {
        return parser.iterator().next().toList();
      } catch (IOException | UncheckedIOException unclosedQuote) {
        return List.of(line);
      }
    }
    return List.of(line.split(String.valueOf(separator), -1));
  }

  static CSVParser parser(String text, char separator) throws IOException {
    CSVFormat.Builder format = CSVFormat.DEFAULT.builder().setDelimiter(separator);
    format.setIgnoreSurroundingSpaces(true).setIgnoreEmptyLines(false).setTrailingData(true);
    return CSVParser.parse(text, format.get());
  }

  /** Undoes the escaping of a cell that Earmark wrote. */
  static String unescape(String text) {
    return text.startsWith("'") && needsEscape(text) ? text.substring(1) : text;
  }

  /** Looking past apostrophes makes the escape reversible. A lone "-" is no formula. */
  private static boolean needsEscape(String text) {
    int first = 0;
    while (first < text.length() && text.charAt(first) == '\'') {
      first++;
    }
    return first < text.length()
        && FORMULA_STARTS.indexOf(text.charAt(first)) >= 0
        && !text.substring(first).equals("-");
  }
}
