package dev.earmark.cli;

import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A short table that is given cell by cell, each with its heading. The first row sets the columns.
 */
final class TableBuilder {
  private final List<Column> columns = new ArrayList<>();
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  /** Starts a row. */
  TableBuilder row() {
    rows.add(new ArrayList<>());
    return this;
  }

  TableBuilder text(String heading, @Nullable Object value) {
    return cell(Column.text(heading), value);
  }

  /** A whole number, or text that lines up as numbers do. */
  TableBuilder count(String heading, @Nullable Object value) {
    return cell(Column.count(heading), value);
  }

  TableBuilder number(String heading, int decimals, @Nullable Object value) {
    return cell(Column.number(heading, decimals), value);
  }

  TableBuilder cell(Column column, @Nullable Object value) {
    if (rows.size() == 1) {
      columns.add(column);
    }
    rows.get(rows.size() - 1).add(value);
    return this;
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  void print(Console console, TableFormat format) throws IOException {
    try (Table table = format.open(console.out(), columns)) {
      for (List<@Nullable Object> row : rows) {
        table.row(row.toArray());
      }
    }
  }
}
