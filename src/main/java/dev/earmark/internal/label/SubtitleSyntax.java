package dev.earmark.internal.label;

import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.List;

/** What SubRip and WebVTT share: cues of a line of times and some lines of text. */
abstract class SubtitleSyntax extends WritableSyntax {
  static final String ARROW = "-->";

  /** The text of a cue without its markup. It may set the speaker. */
  abstract String plain(String text, ParsedLabels labels);

  /** Whether a block of lines that is no cue has a right to be there. */
  boolean isAside(String firstLine) {
    return false;
  }

  /** People leave out the blank line between cues, and put one within a cue, so the times lead. */
  @Override
  void read(LabelText file, ParsedLabels labels) {
    labels.startRecording(ParsedLabels.UNNAMED);
    List<String> lines = file.text().lines().map(TextFiles::tidy).toList();
    int at = nextTimes(lines, 0);
    InputException.require(
        at < lines.size() || lines.stream().allMatch(String::isEmpty) || isAside(file.head()),
        "there are no cues; give each a line such as \"00:00:01,000 --> 00:00:02,500\"");
    while (at < lines.size()) {
      int next = nextTimes(lines, at + 1);
      boolean named =
          next < lines.size()
              && next - 1 > at
              && (lines.get(next - 2).isEmpty() || TimedRow.isWhole(lines.get(next - 1)));
      String[] times = lines.get(at).split(ARROW, 2);
      List<String> endAndSettings = Lines.words(times[1]);
      double start = Clock.seconds(times[0], at + 1);
      double end = Clock.seconds(endAndSettings.isEmpty() ? "" : endAndSettings.get(0), at + 1);
      String text = plain(text(lines, at + 1, named ? next - 1 : next), labels);
      labels.add(at + 1, start, end, String.join(" ", Lines.words(text)));
      at = next;
    }
  }

  private static int nextTimes(List<String> lines, int from) {
    int at = from;
    while (at < lines.size()
        && !(lines.get(at).contains(ARROW) && Clock.startsWithOne(lines.get(at)))) {
      at++;
    }
    return at;
  }

  private String text(List<String> lines, int from, int to) {
    StringBuilder text = new StringBuilder();
    for (int at = from; at < to; at++) {
      String line = lines.get(at);
      if (lines.get(at - 1).isEmpty() && isAside(line)) {
        break;
      }
      InputException.require(
          !line.matches("\\d+:\\d+.*\\d:\\d+[.,]\\d+.*"),
          "line %d is %s; put \" --> \" between its times",
          at + 1,
          TextFiles.quote(line));
      text.append(line).append('\n');
    }
    return text.toString();
  }

  @Override
  boolean writesBackground() {
    return false;
  }

  @Override
  List<Segment> arrange(List<Segment> aligned) {
    return Cues.of(aligned);
  }

  static String times(Segment cue, char decimalMark) {
    return Clock.text(cue.start(), decimalMark)
        + " --> "
        + Clock.text(cue.end(), decimalMark)
        + "\n";
  }

  /** A blank line would end the cue. */
  static String lines(Segment cue) {
    return cue.text().strip().replaceAll("\\s*[\r\n]\\s*", "\n");
  }
}
