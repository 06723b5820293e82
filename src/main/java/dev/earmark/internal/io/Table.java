package dev.earmark.internal.io;

import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows of results, written as they come. Closing a table finishes it and leaves its writer open.
 */
public abstract class Table implements Closeable, Flushable {
  protected final Writer out;
  protected final List<Column> columns;

  protected Table(Writer out, List<Column> columns) {
    this.out = out;
    this.columns = columns;
  }

  /** Adds a row: a string, a number or null for each column. */
  public abstract void row(@Nullable Object... cells) throws IOException;

  /** Adds a row by the names of its columns. Those that it lacks stay empty. */
  public void row(Map<String, Object> cells) throws IOException {
    row(columns.stream().map(column -> cells.get(column.name())).toArray());
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    flush();
  }

  /** CSV with a header. */
  public static Table csv(Writer writer, List<Column> columns) throws IOException {
    List<String> names = new ArrayList<>();
    for (Column column : columns) {
      names.add(column.name());
    }
    writer.write(Csv.row(names));
    return new Table(writer, columns) {
      @Override
      public void row(@Nullable Object... cells) throws IOException {
        out.write(Csv.row(Arrays.asList(cells)));
      }
    };
  }

  /** A JSON array with an object a row. */
  public static Table json(Writer writer, List<Column> fields) {
    return new Table(writer, fields) {
      private boolean started;

      @Override
      public void row(@Nullable Object... cells) throws IOException {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (int c = 0; c < cells.length; c++) {
          row.put(columns.get(c).name(), cells[c]);
        }
        out.write(started ? ",\n  " : "[\n  ");
        out.write(Json.text(row));
        started = true;
      }

      @Override
      public void close() throws IOException {
        out.write(started ? "\n]\n" : "[]\n");
        flush();
      }
    };
  }
}
