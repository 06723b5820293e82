package dev.earmark.internal.matrix;

import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.util.Arrays;

/** Whole lines of a CSV matrix, parsed in place with no object for a row or a cell. */
final class CsvChunk {
  private final CsvLayout layout;
  private final char[] text;
  private final int length;
  private final long linesBefore;
  private final int lineEnds;

  CsvChunk(CsvLayout layout, char[] text, int length, long linesBefore) {
    this.layout = layout;
    this.text = text;
    this.length = length;
    this.linesBefore = linesBefore;
    int count = 0;
    for (int at = 0; at < length; at++) {
      if (text[at] <= '\r' && endsLine(text, at, length)) {
        count++;
      }
    }
    lineEnds = count;
  }

  static boolean endsLine(char[] text, int at, int length) {
    return text[at] == '\n' || (text[at] == '\r' && (at + 1 == length || text[at + 1] != '\n'));
  }

  int lineEnds() {
    return lineEnds;
  }

  /** The frames, of which there may be none, with the columns at these positions. */
  Frames parse(int[] positions) {
    // A row takes two characters a value or more, so blank lines cannot inflate this.
    int capacity = Math.min(lineEnds, length / (2 * layout.columns())) + 2;
    // A column that is not wanted stays without room, and may hold anything.
    double[][] columns = new double[layout.columns()][0];
    for (int position : positions) {
      columns[position] = new double[capacity];
    }
    int count = 0;
    int from = 0;
    for (long line = linesBefore + 1; from < length; line++) {
      int to = from;
      while (to < length && (text[to] > '\r' || !endsLine(text, to, length))) {
        to++;
      }
      int end = to;
      while (end > from && (text[end - 1] <= ' ' || text[end - 1] == layout.separator())) {
        end--;
      }
      if (line > layout.headerLines() && end > from && !isComment(from, end)) {
        parseRow(from, end, line, columns, count);
        count++;
      }
      from = to + 1;
    }
    double[][] chosen = new double[positions.length][];
    Arrays.setAll(chosen, index -> columns[positions[index]]);
    return Frames.ofColumns(chosen, count);
  }

  private boolean isComment(int from, int end) {
    return end - from > 1
        && ((text[from] == '#' && text[from + 1] == ' ')
            || (text[from] == '`' && text[from + 1] == '`'));
  }

  private void parseRow(int from, int end, long line, double[][] columns, int frame) {
    char separator = layout.separator();
    int column = layout.indexed() ? -1 : 0;
    for (int at = from; at < end; at++) {
      while (text[at] == ' ') {
        at++;
      }
      int start = at;
      while (at < end && text[at] != separator) {
        at++;
      }
      if (column >= 0 && column < columns.length && columns[column].length > 0) {
        double value = Numbers.parse(text, start, at);
        int position = layout.indexed() ? column + 2 : column + 1;
        value = Double.isNaN(value) ? untidyValue(start, at, line, position) : value;
        columns[column][frame] = Frames.checked(value, line, position);
      }
      column++;
    }
    if (column != columns.length) {
      throw InputException.of(
          "row %d has %d values, but the first has %d; make the rows equally long",
          line, column, columns.length);
    }
  }

  /** A value in quotes, with spaces around it, or with a decimal comma. */
  private double untidyValue(int from, int to, long line, int column) {
    String cell = TextFiles.tidy(new String(text, from, to - from));
    boolean quoted = cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"");
    double value = Numbers.parse(quoted ? cell.substring(1, cell.length() - 1).strip() : cell);
    if (Double.isNaN(value)) {
      InputException.require(
          quoted || !cell.startsWith("\""),
          "row %d, column %d has a separator within quotes; write numbers plainly, such as 1234.5",
          line,
          column);
      throw InputException.of(
          "row %d, column %d is %s; replace it with a finite number such as 1234.5",
          line, column, cell.isEmpty() ? "empty" : TextFiles.quote(cell));
    }
    return value;
  }
}
