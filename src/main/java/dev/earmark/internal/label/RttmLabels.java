package dev.earmark.internal.label;

import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.Numbers;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import java.util.List;
import java.util.Locale;

/** NIST's rich transcription time marks, of which the speaker turns are read. */
public final class RttmLabels extends NistSyntax {
  private static final List<String> OTHER_TYPES =
      List.of(
          "SPKR-INFO SEGMENT NO_RT_METADATA LEXEME NON-LEX NON-SPEECH FILLER EDIT IP SU CB A/P"
              .split(" ", -1));

  @Override
  boolean recognises(LabelText file) {
    String head = file.head();
    return (head.startsWith("SPEAKER ") || head.startsWith("SPKR-INFO ")) && head.contains("<NA>");
  }

  @Override
  void readRow(String row, long line, ParsedLabels labels) {
    List<String> fields = Lines.words(row);
    String type = fields.get(0).toUpperCase(Locale.ROOT);
    if (OTHER_TYPES.contains(type)) {
      return;
    }
    boolean unscored = type.equals("NOSCORE");
    if (fields.size() < 8 || fields.size() > 10 || !(unscored || type.equals("SPEAKER"))) {
      throw malformed(line, row, "SPEAKER file 1 start duration <NA> <NA> label <NA> <NA>");
    }
    String speaker = fields.get(7).equals("<NA>") ? "speech" : fields.get(7);
    String confidence = fields.size() > 8 ? fields.get(8) : "";
    add(labels, line, fields.subList(1, 5), unscored ? Segment.UNKNOWN : speaker, confidence);
  }

  @Override
  boolean isOutput(String start) {
    return everyLineMatches(start, "SPEAKER " + PLACE + " <NA> <NA> \\S+ [\\d.]+ <NA>");
  }

  @Override
  String row(RecordingInfo recording, Segment segment, long number, boolean tiered) {
    String confidence =
        Double.isNaN(segment.confidence()) ? "<NA>" : Numbers.plain(segment.confidence());
    String place = place(recording, segment);
    return String.join(
        " ", "SPEAKER", place, "<NA> <NA>", word(segment.label()), confidence, "<NA>\n");
  }
}
