package dev.earmark.cli;

import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Aligned for people, CSV with a header, or a JSON array with an object a row. */
enum TableFormat {
  TABLE,
  CSV,
  JSON;

  Table open(Writer out, List<Column> columns) throws IOException {
    return switch (this) {
      case TABLE -> new AlignedTable(out, columns);
      case CSV -> Table.csv(out, columns);
      case JSON -> Table.json(out, columns);
    };
  }
}
