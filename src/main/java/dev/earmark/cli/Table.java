package dev.earmark.cli;

import dev.earmark.internal.io.Csv;
import dev.earmark.internal.io.Json;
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
interface Table extends Closeable, Flushable {
  /** Aligned for people, CSV with a header, or a JSON array with an object a row. */
  enum Format {
    TABLE,
    CSV,
    JSON
  }

  /** Adds a row: a string, a number or null for each column. */
  void row(@Nullable Object... cells) throws IOException;

  static Table open(Format format, Writer out, List<Column> columns) throws IOException {
    if (format == Format.TABLE) {
      return new AlignedTable(out, columns);
    }
    List<String> names = new ArrayList<>();
    for (Column column : columns) {
      names.add(column.name());
    }
    return format == Format.CSV ? new CsvRows(out, names) : new JsonRows(out, names);
  }

  /** The CSV form. */
  final class CsvRows implements Table {
    private final Writer out;

    private CsvRows(Writer out, List<String> names) throws IOException {
      this.out = out;
      out.write(Csv.row(names));
    }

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
  }

  /** The JSON form. */
  final class JsonRows implements Table {
    private final Writer out;
    private final List<String> names;
    private boolean started;

    private JsonRows(Writer out, List<String> names) {
      this.out = out;
      this.names = names;
    }

    @Override
    public void row(@Nullable Object... cells) throws IOException {
      Map<String, @Nullable Object> row = new LinkedHashMap<>();
      for (int c = 0; c < cells.length; c++) {
        row.put(names.get(c), cells[c]);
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
  }
}
