package dev.earmark.internal.label;

import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.math.InputException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as a clock shows them: perhaps hours, then minutes and seconds, between colons. */
final class Clock {
  private static final Pattern TIME =
      Pattern.compile("(?:(\\d{1,5}):)?(\\d{1,5}):([0-5]?\\d(?:[.,]\\d+)?)");

  private Clock() {}

  static boolean startsWithOne(String text) {
    return TIME.matcher(text).lookingAt();
  }

  static double seconds(String text, long line) {
    Matcher time = TIME.matcher(TextFiles.tidy(text));
    InputException.require(
        time.matches(),
        "line %d: %s is not a time; write it as 00:01:02.500",
        line,
        TextFiles.quote(text));
    long hours = time.group(1) == null ? 0 : Long.parseLong(time.group(1));
    long minutes = 60 * hours + Long.parseLong(time.group(2));
    return ParsedLabels.rounded(60 * minutes + Numbers.parse(time.group(3)));
  }

  static String text(double seconds, char decimalMark) {
    long milliseconds = Math.round(1000 * seconds);
    return String.format(
        Locale.ROOT,
        "%02d:%02d:%02d%c%03d",
        milliseconds / 3_600_000,
        milliseconds / 60_000 % 60,
        milliseconds / 1000 % 60,
        decimalMark,
        milliseconds % 1000);
  }
}
