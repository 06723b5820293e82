package dev.earmark.internal.label;

import dev.earmark.label.LabelUnit;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import java.util.List;

/** HTK's label file. Tools that write seconds give theirs the same extension. */
public final class HtkLabels extends WritableSyntax {
  /** HTK counts time in units of 100 ns. */
  static final double UNITS_PER_SECOND = 1e7;

  /** This line parts a transcription from its less likely alternatives. */
  static final String ALTERNATIVE = "///";

  @Override
  void read(LabelText file, ParsedLabels labels) {
    String best = file.text().split("(?m)^[ \t]*" + ALTERNATIVE + "[ \t]*$", 2)[0];
    List<TimedRow> rows = TimedRow.all(tabsAsSpaces(best));
    labels.startRecording(ParsedLabels.UNNAMED);
    rows.forEach(row -> add(row, labels));
    if (rows.stream().allMatch(TimedRow::isWhole)) {
      labels.unit = LabelUnit.AUTO;
    }
  }

  /**
   * To HTK all white space is alike. Rows in seconds keep their tabs, which allow spaces in labels.
   */
  static String tabsAsSpaces(String text) {
    return text.indexOf('\t') < 0
        ? text
        : text.replaceAll("(?m)^[ \t]*(\\d+)[ \t]+(\\d{5,})[ \t]+", "$1 $2 ");
  }

  static void add(TimedRow row, ParsedLabels labels) {
    row.addTo(labels, row.spaced() ? HtkText.label(row.label(), row.isWhole()) : row.label());
  }

  @Override
  boolean isOutput(String start) {
    return everyLineMatches(start, "(0|\\d{3,}) \\d{3,} (\\S+|\".*\")");
  }

  @Override
  String row(RecordingInfo recording, Segment segment, long number, boolean tiered) {
    return line(recording, segment);
  }

  static String line(RecordingInfo recording, Segment segment) {
    double scale = UNITS_PER_SECOND * (recording.frameSeconds() > 0 ? recording.frameSeconds() : 1);
    String times = Math.round(segment.start() * scale) + " " + Math.round(segment.end() * scale);
    return times + " " + HtkText.write(segment.label()) + "\n";
  }
}
