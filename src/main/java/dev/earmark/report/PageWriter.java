package dev.earmark.report;

import dev.earmark.internal.io.Json;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.model.Model;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fills one page with what fits, the most telling first, and notes what does not. */
final class PageWriter {
  private static final int LISTED_MARKS = 12;
  private static final int LONGEST_FAILURE = 600;

  private final Page page;
  private final ResultTable table;
  private final Listener listener;
  private final List<String> leftOut = new ArrayList<>();

  /** The indices of the rows that the page lists, by rank. */
  private final List<Integer> listed = new ArrayList<>();

  /** Those that have pictures and sound. */
  private final List<Integer> pictured = new ArrayList<>();

  PageWriter(Page page, ResultTable table, Listener listener) {
    this.page = page;
    this.table = table;
    this.listener = listener;
  }

  void writeModel(Model model) throws IOException {
    ModelPanels panels = new ModelPanels(model);
    page.write(Page.block("model-data", panels.data()));
    leaveOut(
        !panels.isComplete(), "Some of the model's parameters; earmark inspect prints them all.");
  }

  /** Writes the rows, the confusion matrix that filters them, and the inputs that have no row. */
  void writeTable(@Nullable ConfusionGrid grid) throws IOException {
    List<Object> rows = new ArrayList<>();
    long bytesLeft = Budget.TABLE_BYTES;
    for (int index : table.ranking()) {
      Map<String, Object> row = table.data(index, grid);
      bytesLeft -= Page.json(row).getBytes(StandardCharsets.UTF_8).length;
      if (bytesLeft < 0 || rows.size() == Budget.TABLE_ROWS) {
        break;
      }
      rows.add(row);
      listed.add(index);
    }
    leaveOutOf("The rows", listed.size());
    Map<String, Object> data = table.headings();
    data.put("rows", rows);
    List<String> failures = table.failures();
    data.put(
        "failures",
        failures.stream()
            .limit(Budget.FAILURES)
            .map(cause -> cause.substring(0, Math.min(cause.length(), LONGEST_FAILURE)))
            .toList());
    leaveOut(
        failures.size() > Budget.FAILURES,
        "The failed inputs after the first " + Budget.FAILURES + ".");
    if (grid != null) {
      data.put(
          "confusion",
          Json.object("labels", grid.names())
              .and("counts", grid.counts())
              .and("unit", grid.unit()));
      leaveOut(
          grid.labels().size() >= Budget.GRID_LABELS,
          "In the confusion matrix, any labels after the commonest " + Budget.GRID_LABELS + ".");
    }
    page.write(Page.block("table-data", data));
  }

  /** Draws the first rows, and gives the others their segments alone, while there is room. */
  void writeLanes(Lanes.Common common) throws IOException {
    List<Row> rows = listed.stream().map(table.rows()::get).toList();
    List<Row> drawn = rows.subList(0, Budget.drawable(rows));
    Budget budget = Budget.of(durations(drawn, true), durations(drawn, false));
    Iterator<byte[]> blocks =
        Parallel.mapOrdered(
            IntStream.range(0, rows.size()).iterator(),
            rank ->
                Page.block(
                    "lanes-" + listed.get(rank),
                    rank < drawn.size()
                        ? Lanes.drawn(rows.get(rank), common, budget)
                        : Lanes.listed(rows.get(rank), common)));
    int written = 0;
    for (int rank = 0; rank < rows.size(); rank++) {
      byte[] block = blocks.next();
      if (page.hasRoomFor(block)) {
        page.write(block);
        written++;
        if (rank < drawn.size()) {
          pictured.add(listed.get(rank));
        }
      }
      listener.progress("drawing", rank + 1L, rows.size());
    }
    leaveOutOf("The waveforms, spectrograms and sound", pictured.size());
    if (written < rows.size()) {
      leaveOutOf("All the lanes", written);
    }
    double longest = Arrays.stream(durations(drawn, true)).max().orElse(0);
    leaveOut(
        longest > 0 && budget.compactSound(),
        "Sound quality: the page holds mono 8-bit mu-law at up to "
            + budget.soundRateHz() / 1000
            + " kHz.");
    leaveOut(
        longest > budget.soundSeconds(),
        "Some of the sound of long recordings. The page holds their marked stretches and their start,"
            + " and plays the rest from the original files where it can.");
  }

  /** Writes what is known only now, with the page's head. */
  void finish(Map<String, Object> head) throws IOException {
    head.put("leftOut", leftOut);
    head.put("drawn", pictured);
    head.put("marks", leastSure());
    page.write(Page.block("report-data", head));
    page.finish();
  }

  /** Of the marks that have a confidence, the lowest in all the recordings. */
  private List<Json.Fields> leastSure() {
    record Placed(int index, Segment mark) {}
    return listed.stream()
        .flatMap(
            index -> table.rows().get(index).marks.stream().map(mark -> new Placed(index, mark)))
        .filter(placed -> !Double.isNaN(placed.mark.confidence()))
        .sorted(Comparator.comparingDouble(placed -> placed.mark.confidence()))
        .limit(LISTED_MARKS)
        .map(
            placed ->
                Json.object("index", placed.index)
                    .and("start", placed.mark.start())
                    .and("end", placed.mark.end())
                    .and("label", placed.mark.label())
                    .and("confidence", placed.mark.confidence()))
        .toList();
  }

  private void leaveOutOf(String what, int kept) {
    int count = table.rows().size();
    leaveOut(
        kept < count,
        String.format(
            Locale.ROOT,
            "%s of %,d of the %,d recordings. The flagged ones come first, and then an even sample.",
            what,
            count - kept,
            count));
  }

  private void leaveOut(boolean happened, String what) {
    if (happened) {
      leftOut.add(what);
    }
  }

  private static double[] durations(List<Row> rows, boolean ofRecordings) {
    return rows.stream()
        .filter(row -> row.isRecording() == ofRecordings)
        .mapToDouble(row -> row.duration)
        .toArray();
  }
}
