package dev.earmark.internal.label;

import dev.earmark.internal.io.Numbers;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.List;

/** Audacity's label track, and any other rows of a start, an end and a label. */
public final class AudacityLabels extends WritableSyntax {

  @Override
  void read(LabelText file, ParsedLabels labels) {
    readRows(file, labels);
  }

  static void readRows(LabelText file, ParsedLabels labels) {
    List<TimedRow> rows = TimedRow.all(file.text());
    int column = labelColumn(rows);
    labels.startRecording(ParsedLabels.UNNAMED);
    for (TimedRow row : rows) {
      row.addTo(labels, column < row.rest().size() ? row.rest().get(column) : "");
    }
  }

  /** Where a number stands before each label, it must be plain that it is the duration. */
  private static int labelColumn(List<TimedRow> rows) {
    boolean named = false;
    boolean durations = true;
    for (TimedRow row : rows) {
      if (row.rest().size() < 2 || !TimedRow.isNumber(row.label())) {
        return 0;
      }
      named |= !row.rest().get(1).isBlank() && !TimedRow.isNumber(row.rest().get(1));
      double length = Numbers.parse(row.second()) - Numbers.parse(row.first());
      durations &= Math.abs(length - Numbers.parse(row.label().strip())) < 0.011;
    }
    InputException.require(
        !named || durations,
        "three numbers stand before each label, so it is unclear which are the times; add a header"
            + " such as start,end,value,label or, for Sonic Visualiser, start,value,duration,label");
    return named ? 1 : 0;
  }

  @Override
  boolean isOutput(String start) {
    return everyLineMatches(start, PLAIN_TIME + "\t" + PLAIN_TIME + "\t[^\t]+");
  }

  @Override
  String row(RecordingInfo recording, Segment segment, long number, boolean tiered) {
    String label = segment.label().replace('\t', ' ').replace('\n', ' ').replace('\r', ' ');
    return Numbers.plain(segment.start())
        + "\t"
        + Numbers.plain(segment.end())
        + "\t"
        + label
        + "\n";
  }
}
