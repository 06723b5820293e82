package dev.earmark.internal.label;

import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads NIST's RTTM and CTM: a row a segment, with its recording, start and duration. */
final class NistReader {
  private static final Set<String> OTHER_RTTM_TYPES =
      Set.of(
          "SPKR-INFO",
          "SEGMENT",
          "NO_RT_METADATA",
          "LEXEME",
          "NON-LEX",
          "NON-SPEECH",
          "FILLER",
          "EDIT",
          "IP",
          "SU",
          "CB",
          "A/P");

  private NistReader() {}

  static Parsed readRttm(String text) {
    Parsed parsed = new Parsed();
    parsed.omitsSilentRecordings = true;
    Lines.forEach(
        text,
        (row, line) -> {
          List<String> fields = Lines.words(row);
          String type = fields.get(0).toUpperCase(Locale.ROOT);
          if (OTHER_RTTM_TYPES.contains(type)) {
            return;
          }
          boolean unscored = type.equals("NOSCORE");
          if (fields.size() < 8 || fields.size() > 10 || !(unscored || type.equals("SPEAKER"))) {
            throw malformed(line, row, "SPEAKER file 1 start duration <NA> <NA> label <NA> <NA>");
          }
          String label = unscored ? Segment.UNKNOWN : fields.get(7);
          String confidence = fields.size() > 8 ? fields.get(8) : "";
          add(
              parsed,
              line,
              fields.subList(1, 5),
              label.equals("<NA>") ? "speech" : label,
              confidence);
        });
    return parsed;
  }

  static Parsed readCtm(String text) {
    Parsed parsed = new Parsed();
    parsed.omitsSilentRecordings = true;
    Lines.forEach(
        text,
        (row, line) -> {
          List<String> fields = Lines.words(row);
          if (fields.size() < 5) {
            throw malformed(line, row, "file 1 start duration label");
          }
          add(parsed, line, fields, fields.get(4), fields.size() > 5 ? fields.get(5) : "");
        });
    return parsed;
  }

  /** The fields are the recording, channel, start and duration. */
  private static void add(
      Parsed parsed, long line, List<String> fields, String label, String confidence) {
    double start = Parsed.time(fields.get(2), line);
    double end = Parsed.after(start, Parsed.time(fields.get(3), line));
    parsed.add(fields.get(0), line, start, end, label, Numbers.parse(confidence));
  }

  private static InputException malformed(long line, String row, String form) {
    return InputException.of(
        "line %d is %s; write it as \"%s\", with no spaces in a name",
        line, TextFiles.quote(row), form);
  }
}
