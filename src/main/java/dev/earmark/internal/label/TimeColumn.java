package dev.earmark.internal.label;

import dev.earmark.internal.io.CsvTable;
import dev.earmark.internal.io.Lines;
import dev.earmark.label.LabelUnit;
import dev.earmark.math.InputException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column of times in a table, and the unit that its name gives, as in {@code start_ms} or "Begin
 * Time (s)".
 *
 * @param unit in the singular, or empty if the name gives none
 */
record TimeColumn(int index, String unit) {
  static final String SAMPLE = "sample";
  static final String FRAME = "frame";

  private static final Map<String, Double> SECONDS = new HashMap<>();

  static {
    Map.of(
            "s sec second seconde sekunden", 1.0,
            "ms msec milli millisec millisecond", 1e-3,
            "us µs μs usec microsecond", 1e-6,
            "ns nanosecond", 1e-9,
            "cs centisecond", 1e-2,
            "m min minute", 60.0,
            "h hr hour", 3600.0)
        .forEach(
            (names, seconds) -> Lines.words(names).forEach(name -> SECONDS.put(name, seconds)));
  }

  /** The first column with one of these names before its unit, or null. */
  static @Nullable TimeColumn find(List<String> header, List<String> names) {
    for (String name : names) {
      TimeColumn found = null;
      for (int index = 0; index < header.size(); index++) {
        String unit = unitAfter(name, header.get(index));

        // Some tables give each time in several units.
        if (unit != null && (found == null || (!found.isTime() && SECONDS.containsKey(unit)))) {
          found = new TimeColumn(index, unit);
        }
      }
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /**
   * The unit in a column's name, or null if the column is of something else, as "start_freq" is.
   */
  private static @Nullable String unitAfter(String name, String column) {
    if (!column.contains(name)) {
      return null;
    }
    String letters = column.replaceAll("\\P{L}", "");
    String bare = name.equals("time") ? letters : letters.replace("time", "");
    if (!bare.startsWith(name)) {
      return null;
    }
    String rest = bare.substring(name.length()).replaceFirst("^in(?=.)", "");
    if (rest.isEmpty() || rest.matches("(h+)?m+ss(m?s*|msec)")) {
      return "";
    }
    for (String unit : List.of(rest, rest.replaceFirst("s$", ""))) {
      if (SECONDS.containsKey(unit) || unit.equals(SAMPLE) || unit.equals(FRAME)) {
        return unit;
      }
    }
    return column.matches("\\P{L}*" + name + "( ?time)? *[(\\[].*") ? rest : null;
  }

  void requireAlone(List<String> header) {
    String name = header.get(index);
    InputException.require(
        Collections.frequency(header, name) == 1, "two columns are called %s; rename one", name);
  }

  boolean isTime() {
    return unit.isEmpty() || SECONDS.containsKey(unit);
  }

  /** This with another column's unit, if it has none of its own. */
  TimeColumn orUnitOf(TimeColumn other) {
    return unit.isEmpty() ? new TimeColumn(index, other.unit) : this;
  }

  /** A cell in seconds, unless it counts samples or frames, or the user has stated its unit. */
  double read(CsvTable.Row row, ParsedLabels labels) {
    String cell = row.get(index);
    if (cell.indexOf(':') > 0) {
      return Clock.seconds(cell, row.line());
    }
    double time = ParsedLabels.time(cell, row.line());
    double seconds = labels.statedUnit == LabelUnit.AUTO ? SECONDS.getOrDefault(unit, 1.0) : 1;
    return seconds == 1 ? time : ParsedLabels.rounded(time * seconds);
  }
}
