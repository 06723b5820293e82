package dev.earmark.internal.label;

import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads Praat's TextGrid as Praat does: only numbers and quoted strings count, and the words
 * between them are comments. That makes the long form, the short form and ELAN's dialect one
 * format.
 */
final class TextGridReader {
  private record Tier(String name, boolean intervals, List<Segment> segments) {}

  private final String text;
  private int at;
  private long line = 1;

  private TextGridReader(String text) {
    this.text = text;
  }

  /** Whether a file starts as Praat's files do. */
  static boolean recognises(String head) {
    return head.contains("\"ooTextFile")
        || head.startsWith("ooBinaryFile")
        || isChronological(head);
  }

  private static boolean isChronological(String text) {
    return text.startsWith("\"Praat chronological");
  }

  static Parsed read(String text, @Nullable String wanted) {
    InputException.require(
        !text.startsWith("ooBinaryFile") && !isChronological(text),
        "a %s TextGrid cannot be read; open it in Praat and choose \"Save as text file\"",
        isChronological(text) ? "chronological" : "binary");
    List<Tier> tiers = new TextGridReader(text).tiers();
    List<String> names = tiers.stream().map(Tier::name).toList();
    Parsed parsed = new Parsed();
    Tier tier;
    if (wanted != null) {
      tier = tiers.get(position(names, TextFiles.tidy(wanted)));
    } else {
      List<Tier> spans = tiers.stream().filter(Tier::intervals).toList();
      tier = spans.isEmpty() ? tiers.get(0) : spans.get(0);
      if (spans.size() > 1) {
        parsed.warnings.add(
            String.format(
                "of the TextGrid tiers %s, the one read is %s; pick another with `tier`",
                TextFiles.quote(String.join(", ", names)), TextFiles.quote(tier.name())));
      }
    }
    parsed.recording(Parsed.UNNAMED).addAll(tier.segments());
    return parsed;
  }

  private static int position(List<String> names, String wanted) {
    if (names.contains(wanted)) {
      InputException.require(
          names.indexOf(wanted) == names.lastIndexOf(wanted),
          "two tiers are called %s; give `tier` a number from 1 to %d",
          wanted,
          names.size());
      return names.indexOf(wanted);
    }
    for (int index = 0; index < names.size(); index++) {
      if (wanted.equalsIgnoreCase(names.get(index)) || wanted.equals(String.valueOf(index + 1))) {
        return index;
      }
    }
    throw InputException.of(
        "there is no tier %s; %s", TextFiles.quote(wanted), Suggestions.remedy(wanted, names));
  }

  private List<Tier> tiers() {
    string();
    String type = string();
    InputException.require(
        type.equals("TextGrid"), "this is a Praat %s; give a TextGrid", TextFiles.quote(type));
    number();
    number();
    List<Tier> tiers = new ArrayList<>();
    for (long left = skipToValue() ? count() : 0; left > 0; left--) {
      tiers.add(tier());
    }
    InputException.require(!tiers.isEmpty(), "the TextGrid has no tiers; add one in Praat");
    if (skipToValue()) {
      throw misplaced("the end of the file");
    }
    return tiers;
  }

  private Tier tier() {
    String type = string();
    boolean intervals = type.equals("IntervalTier");
    if (!intervals && !type.equals("TextTier")) {
      throw misplaced("a tier");
    }
    String name = TextFiles.tidy(string());
    number();
    number();
    Parsed tier = new Parsed();
    for (long left = count(); left > 0; left--) {
      double start = number();
      double end = intervals ? number() : start;
      String label = string();
      // Praat fills every gap with an empty interval, and lets a grid start before zero.
      if (!label.isBlank() && end >= 0) {
        tier.add(Parsed.UNNAMED, line, Math.max(start, 0), end, label, Double.NaN);
      }
    }
    return new Tier(name, intervals, tier.recording(Parsed.UNNAMED));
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
    return Double.isFinite(number) ? number : Parsed.time(text.substring(from, at), line);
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
