package dev.earmark.internal.label;

import java.util.List;

/** The labels of xwaves and Festival. A line with only {@code #} ends the header. */
public final class XwavesLabels extends LabelSyntax {

  @Override
  boolean recognises(LabelText file) {
    boolean header = file.text().lines().limit(100).anyMatch(line -> line.strip().equals("#"));
    if (!header && !file.extension().equals("lab") && !file.extension().equals("rec")) {
      return false;
    }
    List<TimedRow> rows = TimedRow.first(file.text());
    if (!rows.stream()
        .allMatch(row -> row.second().length() <= 3 && TimedRow.isWhole(row.second()))) {
      return false;
    }
    boolean whole = rows.stream().allMatch(TimedRow::isWhole);
    boolean oneColour = rows.stream().map(TimedRow::second).distinct().count() == 1;
    return header ? oneColour || !whole : oneColour && !whole && rows.size() > 1;
  }

  @Override
  void read(LabelText file, ParsedLabels labels) {
    double start = 0;
    for (TimedRow row : TimedRow.all(file.text())) {
      double end = ParsedLabels.time(row.first(), row.line());
      // Festival's features follow a semicolon.
      labels.add(row.line(), start, end, row.label().split(" ; ", 2)[0]);
      start = end;
    }
  }
}
