package dev.earmark.internal.label;

import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.List;
import java.util.Locale;

/** What NIST's RTTM and CTM share: rows with a recording, a channel, a start and a duration. */
abstract class NistSyntax extends WritableSyntax {
  static final String PLACE = "\\S+ \\d+ " + PLAIN_TIME + " " + PLAIN_TIME;

  @Override
  boolean writesBackground() {
    return false;
  }

  @Override
  void read(LabelText file, ParsedLabels labels) {
    labels.omitsSilentRecordings = true;
    Lines.forEach(file.text(), (row, line) -> readRow(row, line, labels));
  }

  abstract void readRow(String row, long line, ParsedLabels labels);

  /**
   * The place is the recording, the channel as a number or a letter, the start and the duration.
   */
  static void add(
      ParsedLabels labels, long line, List<String> place, String label, String confidence) {
    String channel = place.get(1).toLowerCase(Locale.ROOT);
    int letter = channel.length() == 1 ? "abcdefgh".indexOf(channel) + 1 : 0;
    labels.channel = letter > 0 ? letter : Math.max(0, (int) Numbers.parse(channel));
    labels.startRecording(place.get(0));
    double start = ParsedLabels.time(place.get(2), line);
    double end = ParsedLabels.after(start, ParsedLabels.time(place.get(3), line));
    labels.add(line, start, end, label, Numbers.parse(confidence));
  }

  static InputException malformed(long line, String row, String form) {
    return InputException.of(
        "line %d is %s; write it as \"%s\", with no spaces in a name",
        line, TextFiles.quote(row), form);
  }

  static String place(RecordingInfo recording, Segment segment) {
    return String.join(
        " ",
        word(recording.id()),
        String.valueOf(Math.max(1, recording.channel())),
        Numbers.plain(segment.start()),
        Numbers.plain(ParsedLabels.after(segment.end(), -segment.start())));
  }

  /** Spaces would part the fields, so they become underscores. */
  static String word(String text) {
    StringBuilder word = new StringBuilder(text);
    for (int i = 0; i < word.length(); i++) {
      if (Lines.isSpace(word.charAt(i))) {
        word.setCharAt(i, '_');
      }
    }
    return text.isEmpty() ? "_" : word.toString();
  }
}
