package dev.earmark.internal.label;

import dev.earmark.label.LabelUnit;
import dev.earmark.label.Segment;
import java.util.List;

/** TIMIT's phones and words, a file for each tier. */
public final class TimitLabels extends LabelSyntax {

  @Override
  void read(LabelText file, ParsedLabels labels) {
    String tier = file.extension().equals("wrd") ? Segment.WORDS : Segment.PHONES;
    labels.startTier(tier, ParsedLabels.TierKind.SPANS);
    labels.startRecording(ParsedLabels.UNNAMED);
    List<TimedRow> rows = TimedRow.all(file.text());
    rows.forEach(row -> row.addTo(labels, row.label()));
    if (rows.stream().allMatch(TimedRow::isWhole)) {
      labels.unit = LabelUnit.SAMPLES;
    }
  }
}
