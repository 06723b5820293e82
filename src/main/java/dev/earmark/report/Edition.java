package dev.earmark.report;

import dev.earmark.corpus.Entry;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.report.Sheet.Row;
import dev.earmark.task.Engine;
import dev.earmark.task.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * One writing of the page: it surveys the inputs, draws those that fit, and notes what does not.
 */
final class Edition {
  private static final int NAMED_FAULTS = 20;

  private final Listener listener;
  private final Sheet sheet;
  private final Set<String> leftOut = new LinkedHashSet<>();
  private final List<String> faults = new ArrayList<>();

  /** A recording's lanes, and why one of them is missing, if it is. */
  private record Drawing(Map<String, Object> data, boolean thinned, List<String> faults) {}

  Edition(Survey survey, List<Entry> entries, Listener listener) {
    this.listener = listener;
    List<Row> rows = new ArrayList<>();
    Iterator<Result<Row>> outcomes = Engine.local().map(entries, survey.work());
    for (int done = 1; outcomes.hasNext(); done++) {
      try {
        rows.add(outcomes.next().get());
      } catch (InputException fault) {
        faults.add(fault.getMessage());
      }
      listener.progress("report", done, entries.size());
    }
    sheet = new Sheet(survey, rows);
  }

  Sheet sheet() {
    return sheet;
  }

  void leaveOut(boolean happened, String what) {
    if (happened) {
      leftOut.add(what);
    }
  }

  /** Writes each recording's lanes as it is drawn, and then the rest of the data. */
  void write(Page page, Path file, Map<String, Object> data, BiConsumer<Entry, View> painter)
      throws IOException {
    List<Integer> drawn = sheet.drawn();
    List<Row> rows = drawn.stream().map(sheet.rows()::get).toList();
    Budget budget = Budget.of(durations(rows, true), durations(rows, false));
    noteLimits(budget, rows);
    Iterator<Drawing> drawings =
        Parallel.mapOrdered(rows.iterator(), row -> draw(row, budget, file, painter));
    for (int i = 0; i < drawn.size(); i++) {
      listener.progress("drawing", i, drawn.size());
      Drawing drawing = drawings.next();
      page.data("view-" + drawn.get(i), drawing.data());
      faults.addAll(drawing.faults());
      leaveOut(
          drawing.thinned(),
          "In crowded lanes, the shortest segments. The tag command gives them all.");
    }
    listener.progress("drawing", drawn.size(), drawn.size());
    faults.stream().limit(NAMED_FAULTS).forEach(leftOut::add);
    leaveOut(
        faults.size() > NAMED_FAULTS,
        (faults.size() - NAMED_FAULTS) + " more inputs or lanes that had a fault.");
    if (!drawn.isEmpty()) {
      // The longest shows the lanes at their best.
      data.put(
          "opening",
          Collections.max(
              drawn, Comparator.comparingDouble(index -> sheet.rows().get(index).duration())));
    }
    data.put("table", sheet.data());
    data.put("leftOut", leftOut);
    page.data("report", data);
    page.finish();
  }

  private static Drawing draw(Row row, Budget budget, Path file, BiConsumer<Entry, View> painter) {
    View view = new View(row.entry().input(), row.duration(), budget);
    List<String> faults = new ArrayList<>();
    try {
      painter.accept(row.entry(), view);
    } catch (InputException fault) {
      faults.add("A lane: " + fault.getMessage());
    }
    return new Drawing(view.data(row.entry().source(), file), view.isThinned(), faults);
  }

  private void noteLimits(Budget budget, List<Row> drawn) {
    int count = sheet.rows().size();
    String choice = " The page keeps wrong answers and outliers first, and then an even sample.";
    leaveOut(
        count > Budget.TABLE_ROWS,
        format("The rows of %,d of the %,d recordings.", count - Budget.TABLE_ROWS, count));
    leaveOut(
        count > drawn.size(),
        format("The lanes and sound of %,d of the %,d recordings.", count - drawn.size(), count)
            + choice);
    for (Row row : drawn) {
      boolean audio = row.entry().input().isRecording();
      leaveOut(
          audio && budget.compactSound(),
          format(
              "Sound quality: the page holds mono 8-bit mu-law at up to %d kHz.",
              budget.soundRateHz() / 1000));
      leaveOut(
          audio && row.duration() > budget.soundSeconds(),
          format(
              "Each recording's sound after its first %.0f s."
                  + " The page plays the original file instead, while that stays in its place.",
              budget.soundSeconds()));
      leaveOut(
          Budget.frames(row.duration(), audio) > budget.columns(),
          format(
              "Fine detail in long recordings: their lanes are averaged to at most %,d columns.",
              budget.columns()));
    }
  }

  private static double[] durations(List<Row> rows, boolean ofRecordings) {
    return rows.stream()
        .filter(row -> row.entry().input().isRecording() == ofRecordings)
        .mapToDouble(Row::duration)
        .toArray();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
