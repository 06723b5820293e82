package dev.earmark.internal.label;

import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.Numbers;
import dev.earmark.label.LabelFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Words without times, in a file whose extension label files have too. */
public final class PlainTranscript extends LabelSyntax {
  /** In TIMIT, the first and the last sample stand before the sentence. */
  private static final Pattern TIMIT_PROMPT = Pattern.compile("0 \\d{4,7} (\\S+ .*|\\S+[.?!])\\s*");

  /** Two times at the start of a line, however badly written: no sentence starts so. */
  private static final Pattern TIMES =
      Pattern.compile("\\s*-?[\\d:.,]*\\d(\t[\\d:., ]+(\t|$)|[.,:]\\d+[\\s;]+\\d+[.,:]\\d)");

  /** HTK's times are far larger than a number that is read out. */
  private static final int LONGEST_SPOKEN_NUMBER = 4;

  /** Whether a transcript may have this extension. */
  public static boolean isExtension(String extension) {
    return LabelFormat.TRANSCRIPT.extensions().contains(extension);
  }

  @Override
  boolean recognises(LabelText file) {
    if (!isExtension(file.extension()) || file.head().isEmpty()) {
      return false;
    }
    if (file.extension().equals("txt") && TIMIT_PROMPT.matcher(file.text()).matches()) {
      return true;
    }
    List<String> lines = new ArrayList<>();
    Lines.forEach(
        file.text().lines().limit(100).collect(Collectors.joining("\n")),
        (line, number) -> lines.add(line));
    int timed = 0;
    boolean lastIsTimed = false;
    for (String line : lines) {
      TimedRow row = TimedRow.of(line, 0);
      lastIsTimed =
          row != null
              ? !isSpoken(row, lines.size() == 1)
              : TIMES.matcher(line).lookingAt() || TimedRow.isFrequencyRange(line);
      timed += lastIsTimed ? 1 : 0;
    }
    // Titles may stand above a few labels, and a line of a long text may start with two numbers.
    return !lines.isEmpty() && !lastIsTimed && 2 * timed < lines.size();
  }

  /** Whether two numbers are words, as in "1 4 7 2", "1, 2, 3, go" or "20 10 was a good year". */
  private static boolean isSpoken(TimedRow row, boolean alone) {
    if (!row.isWhole() || row.second().length() > LONGEST_SPOKEN_NUMBER) {
      return false;
    }
    if (!row.spaced()) {
      return alone && row.rest().size() > 1 && row.label().startsWith(" ");
    }
    List<String> rest = Lines.words(row.label());
    boolean digits = rest.stream().allMatch(TimedRow::isWhole);
    boolean backwards = Numbers.parse(row.second()) <= Numbers.parse(row.first());
    return alone ? digits || backwards || rest.size() > 1 : digits && rest.size() > 1;
  }

  @Override
  void read(LabelText file, ParsedLabels labels) {
    Matcher prompt = TIMIT_PROMPT.matcher(file.text());
    labels.addTranscript((prompt.matches() ? prompt.group(1) : file.text()).strip());
  }
}
