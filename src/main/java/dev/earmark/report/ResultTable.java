package dev.earmark.report;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.Json;
import dev.earmark.math.Listener;
import dev.earmark.task.Engine;
import dev.earmark.task.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table of recordings, and the inputs that failed. */
final class ResultTable {
  private final Columns columns;
  private final List<Row> rows = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private final Spread spread;

  ResultTable(Columns columns, List<Entry> entries, Listener listener) {
    this.columns = columns;
    Iterator<Result<Row>> results =
        Engine.local().map(entries, (entry, heard) -> columns.row().apply(entry));
    for (int done = 1; results.hasNext(); done++) {
      Result<Row> result = results.next();
      if (result.fault() != null) {
        failures.add(result.fault().in(result.entry().name()).getMessage());
      } else {
        rows.add(result.get());
      }
      listener.progress("report", done, entries.size());
    }
    spread =
        Spread.of(
            rows.stream().mapToDouble(Row::measure).toArray(), Math.abs(columns.outlierUnit()));
    for (Row row : rows) {
      double badness = Math.signum(columns.outlierUnit()) * spread.score(row.measure());
      row.flaggedIf(badness > Spread.OUTLYING, "outlier", badness);
    }
  }

  Columns columns() {
    return columns;
  }

  List<Row> rows() {
    return rows;
  }

  /** Each names its input and the cause. */
  List<String> failures() {
    return failures;
  }

  /**
   * The indices of the rows, the flagged ones first. The rest are in bit-reversed order, so that
   * any number of them is an even sample.
   */
  List<Integer> ranking() {
    Comparator<Integer> order =
        Comparator.<Integer, Boolean>comparing(index -> !rows.get(index).isFlagged())
            .thenComparingDouble(index -> -rows.get(index).urgency)
            .thenComparingLong(index -> Integer.toUnsignedLong(Integer.reverse(index)));
    return IntStream.range(0, rows.size()).boxed().sorted(order).toList();
  }

  /** All that the page needs but the rows. */
  Map<String, Object> headings() {
    List<Object> headings = new ArrayList<>();
    headings.add(Json.object("name", "file"));
    headings.add(Json.object("name", "duration").and("isTime", true));
    columns
        .own()
        .forEach(
            own -> headings.add(Json.object("name", own.name()).and("decimals", own.decimals())));
    return Json.object("columns", headings)
        .and("median", spread.median())
        .and("meaning", columns.meaning());
  }

  /** A row for the page, which finds its lanes by the index. */
  Map<String, Object> data(int index, @Nullable ConfusionGrid grid) {
    Row row = rows.get(index);
    return Json.object("index", index)
        .and("cells", row.cells)
        .and("flag", row.isFlagged() ? row.flag : null)
        .and("inFrames", row.isRecording() ? null : true)
        .and("confusions", grid == null ? null : grid.cellsOf(row.confusion));
  }
}
