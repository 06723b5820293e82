package dev.earmark.internal.label;

import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.Numbers;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import java.util.List;

/** NIST's time-marked conversation: a row a word. */
public final class CtmLabels extends NistSyntax {

  @Override
  void readRow(String row, long line, ParsedLabels labels) {
    List<String> fields = Lines.words(row);
    if (fields.size() < 5) {
      throw malformed(line, row, "file 1 start duration label");
    }
    add(labels, line, fields, fields.get(4), fields.size() > 5 ? fields.get(5) : "");
  }

  @Override
  boolean isOutput(String start) {
    return everyLineMatches(start, PLACE + " \\S+( [\\d.]+)?");
  }

  @Override
  String row(RecordingInfo recording, Segment segment, long number, boolean tiered) {
    String confidence =
        Double.isNaN(segment.confidence()) ? "" : " " + Numbers.plain(segment.confidence());
    return place(recording, segment) + " " + word(segment.label()) + confidence + "\n";
  }
}
