package dev.earmark.internal.label;

import java.util.List;

/**
 * The regions and notes that Sonic Visualiser exports without a header: start, value, duration, for
 * notes a level, and then the label. Its times are known by their nine decimals.
 */
public final class SonicVisualiserLabels extends LabelSyntax {

  @Override
  boolean recognises(LabelText file) {
    List<TimedRow> rows = TimedRow.first(file.head());
    if (rows.isEmpty()) {
      return false;
    }
    TimedRow row = rows.get(0);
    return isTime(row.first()) && !isTime(row.second()) && isTime(row.label());
  }

  private static boolean isTime(String cell) {
    return TimedRow.isNumber(cell)
        && cell.length() > 10
        && cell.replace(',', '.').indexOf('.') == cell.length() - 10;
  }

  @Override
  void read(LabelText file, ParsedLabels labels) {
    for (TimedRow row : TimedRow.all(file.text())) {
      double start = ParsedLabels.time(row.first(), row.line());
      double end = ParsedLabels.after(start, ParsedLabels.time(row.label(), row.line()));
      List<String> rest = row.rest().stream().filter(cell -> !cell.isBlank()).toList();
      labels.add(row.line(), start, end, rest.size() > 1 ? rest.get(rest.size() - 1) : "");
    }
  }
}
