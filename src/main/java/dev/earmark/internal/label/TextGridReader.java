package dev.earmark.internal.label;

import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.math.InputException;

/**
 * Reads Praat's TextGrid as Praat does: only numbers and quoted strings count, and the words
 * between them are comments. That makes the long form, the short form and ELAN's dialect one
 * format.
 */
final class TextGridReader {
  private final ParsedLabels labels;

  private final String text;
  private int at;
  private long line = 1;

  TextGridReader(String text, ParsedLabels labels) {
    this.text = text;
    this.labels = labels;
  }

  void read() {
    string();
    String type = string();
    InputException.require(
        type.equals("TextGrid"), "this is a Praat %s; give a TextGrid", TextFiles.quote(type));
    number();
    number();
    labels.startRecording(ParsedLabels.UNNAMED);
    for (long left = skipToValue() ? count() : 0; left > 0; left--) {
      tier();
    }
    InputException.require(!labels.tiers.isEmpty(), "the TextGrid has no tiers; add one in Praat");
    if (skipToValue()) {
      throw misplaced("the end of the file");
    }
  }

  private void tier() {
    String type = string();
    boolean intervals = type.equals("IntervalTier");
    if (!intervals && !type.equals("TextTier")) {
      throw misplaced("a tier");
    }
    labels.startTier(
        string(), intervals ? ParsedLabels.TierKind.SPANS : ParsedLabels.TierKind.POINTS);
    number();
    number();

    for (long left = count(); left > 0; left--) {
      double start = number();
      double end = intervals ? number() : start;
      String label = string();
      // Praat fills every gap with an empty interval.
      if (!label.isBlank()) {
        labels.add(line, start, end, label);
      }
    }
  }

  private long count() {
    double count = number();
    if (count < 0 || count != Math.rint(count)) {
      throw misplaced("a count");
    }
    return (long) count;
  }

  private double number() {
    if (!skipToValue() || text.charAt(at) == '"') {
      throw misplaced("a number");
    }
    int from = at;
    skipWord();
    double number = Numbers.parse(text.substring(from, at));
    return Double.isFinite(number) ? number : ParsedLabels.time(text.substring(from, at), line);
  }

  private String string() {
    if (!skipToValue() || text.charAt(at) != '"') {
      throw misplaced("text in quotes");
    }
    int from = at + 1;
    do {
      int close = text.indexOf('"', at + 1);
      at = close < 0 ? text.length() : close + 1;
      if (close < 0) {
        throw misplaced("a closing quote");
      }
    } while (text.startsWith("\"", at));
    String string = text.substring(from, at - 1);
    line += string.chars().filter(c -> c == '\n').count();
    return string.replace("\"\"", "\"");
  }

  private boolean skipToValue() {
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == '"' || c == '-' || c == '+' || c == '.' || (c >= '0' && c <= '9')) {
        return true;
      } else if (c == '!' || c == '[') {
        while (at < text.length()
            && text.charAt(at) != '\n'
            && (c == '!' || text.charAt(at) != ']')) {
          at++;
        }
      } else if (endsWord(c)) {
        line += c == '\n' ? 1 : 0;
        at++;
      } else {
        skipWord();
      }
    }
    return false;
  }

  private void skipWord() {
    while (at < text.length() && !endsWord(text.charAt(at))) {
      at++;
    }
  }

  private static boolean endsWord(char c) {
    return c <= ' ' || c == '=' || c == '!' || c == '[' || Character.isSpaceChar(c);
  }

  private InputException misplaced(String expected) {
    return at >= text.length()
        ? InputException.of("the TextGrid is cut short at line %d; save it again from Praat", line)
        : InputException.of(
            "line %d: %s should come here; check the values and the sizes above it",
            line, expected);
  }
}
