package dev.earmark.internal.label;

import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.TextFiles;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** HTK's strings: a word, or text in quotes, with backslash escapes and bytes in octal. */
final class HtkText {
  private HtkText() {}

  /**
   * The label in what follows the times. HTK may add a score and the labels of higher levels, while
   * tools that write seconds allow spaces in a label.
   */
  static String label(String rest, boolean htkTimes) {
    if (rest.startsWith("\"") || rest.startsWith("'")) {
      for (int at = 1; at < rest.length(); at += rest.charAt(at) == '\\' ? 2 : 1) {
        boolean last = at + 1 == rest.length() || rest.charAt(at + 1) <= ' ';
        if (rest.charAt(at) == rest.charAt(0) && last) {
          return unescape(rest.substring(1, at));
        }
      }
    }
    List<String> words = Lines.words(rest, 3);
    if (words.isEmpty()) {
      return "";
    }
    boolean scored =
        words.size() > 1 && words.get(1).contains(".") && TimedRow.isNumber(words.get(1));
    return htkTimes || scored || words.size() == 1 ? unescape(words.get(0)) : rest;
  }

  /** The bytes that are written in octal may be UTF-8 or Latin-1. */
  static String unescape(String text) {
    StringBuilder plain = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
      for (; isOctalEscape(text, at); at += 4) {
        bytes.write(Integer.parseInt(text, at + 1, at + 4, 8));
      }
      if (bytes.size() > 0) {
        plain.append(TextFiles.decode(bytes.toByteArray()));
      } else {
        boolean escape =
            text.charAt(at) == '\\'
                && at + 1 < text.length()
                && "\\\"'".indexOf(text.charAt(at + 1)) >= 0;
        at += escape ? 1 : 0;
        plain.append(text.charAt(at++));
      }
    }
    return plain.toString();
  }

  private static boolean isOctalEscape(String text, int at) {
    return text.startsWith("\\", at)
        && at + 4 <= text.length()
        && text.substring(at + 1, at + 4).chars().allMatch(c -> c >= '0' && c <= '7');
  }

  /** A label as it stands, or in quotes if HTK would misread it. */
  static String write(String label) {
    boolean plain =
        label.chars().allMatch(c -> c > ' ' && c != '"' && c != '\\' && !Character.isSpaceChar(c));
    return plain && !label.isEmpty() && !label.startsWith("'") ? label : quoted(label);
  }

  static String quoted(String text) {
    String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\n", "\\012").replace("\r", "\\015") + '"';
  }
}
