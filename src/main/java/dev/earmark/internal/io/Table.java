package dev.earmark.internal.io;

import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows of results, written as they come. Closing a table finishes it and leaves its writer open.
 */
public interface Table extends Closeable, Flushable {
  /** Adds a row: a string, a number or null for each column. */
  void row(@Nullable Object... cells) throws IOException;

  /** CSV with a header. */
  static Table csv(Writer out, List<Column> columns) throws IOException {
    out.write(Csv.row(Column.names(columns)));
    return new Table() {
      @Override
      public void row(@Nullable Object... cells) throws IOException {
        out.write(Csv.row(Arrays.asList(cells)));
      }

      @Override
      public void flush() throws IOException {
        out.flush();
      }

      @Override
      public void close() throws IOException {
        flush();
      }
    };
  }

  /** A JSON array with an object a row. */
  static Table json(Writer out, List<Column> columns) {
    return new Table() {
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
      public void flush() throws IOException {
        out.flush();
      }

      @Override
      public void close() throws IOException {
        out.write(started ? "\n]\n" : "[]\n");
        flush();
      }
    };
  }
}
