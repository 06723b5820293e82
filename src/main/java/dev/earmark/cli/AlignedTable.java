package dev.earmark.cli;

import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/**
 * A table for people. Rows wait until enough are known to size the columns, and then go out a page
 * at a time. A column that is empty throughout a short table is left out.
 */
final class AlignedTable extends Table {
  private static final int PAGE_ROWS = 2000;

  private final int[] widths;
  private final List<String[]> waiting = new ArrayList<>();
  private boolean started;

  AlignedTable(Writer out, List<Column> columns) {
    super(out, columns);
    this.widths = new int[columns.size()];
  }

  @Override
  public void row(@Nullable Object... cells) throws IOException {
    String[] texts = new String[widths.length];
    for (int c = 0; c < texts.length; c++) {
      texts[c] = text(cells[c], columns.get(c).decimals());
      widths[c] = Math.max(widths[c], width(texts[c]));
    }
    waiting.add(texts);
    if (waiting.size() == PAGE_ROWS) {
      flush();
    }
  }

  @Override
  public void flush() throws IOException {
    print(false);
  }

  @Override
  public void close() throws IOException {
    print(true);
  }

  /** A value as people read it. One too small or too large for its decimals gets an exponent. */
  static String text(@Nullable Object cell, int decimals) {
    if (cell instanceof Double value && Double.isFinite(value)) {
      BigDecimal exact = BigDecimal.valueOf(value);
      BigDecimal rounded = exact.setScale(decimals, RoundingMode.HALF_EVEN);
      boolean lost = decimals >= 4 && rounded.signum() == 0 && value != 0;
      return lost || Math.abs(value) >= 1e15
          ? Double.toString(exact.round(new MathContext(3)).doubleValue())
          : rounded.toPlainString();
    }
    return cell == null || cell.equals(Double.NaN) ? "" : Console.printable(cell.toString());
  }

  private void print(boolean complete) throws IOException {
    if (!started && !waiting.isEmpty()) {
      started = true;
      String[] header = new String[widths.length];
      for (int c = 0; c < header.length; c++) {
        header[c] = Console.printable(columns.get(c).name());
        if (widths[c] > 0 || !complete) {
          widths[c] = Math.max(widths[c], header[c].length());
        }
      }
      waiting.add(0, header);
    }
    for (String[] texts : waiting) {
      StringBuilder line = new StringBuilder();
      for (int c = 0; c < texts.length; c++) {
        if (widths[c] > 0) {
          String padding = " ".repeat(widths[c] - width(texts[c]));
          line.append(columns.get(c).numeric() ? padding + texts[c] : texts[c] + padding);
          line.append("  ");
        }
      }
      out.write(line.toString().stripTrailing());
      out.write('\n');
    }
    waiting.clear();
    out.flush();
  }

  /**
   * The terminal cells that a text takes: none for a combining accent, two for East Asian signs.
   */
  private static int width(String text) {
    int cells = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int point = text.codePointAt(i);
      cells += point < 0x300 ? 1 : Math.max(0, WCWidth.wcwidth(point));
    }
    return cells;
  }
}
