package dev.earmark.internal.label;

import dev.earmark.internal.io.Numbers;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** HTK's strings: a word, or text in quotes, with backslash escapes and bytes in octal. */
public final class HtkText {
  private HtkText() {}

  /**
   * The label in what follows the times. HTK may add a score and the labels of higher levels, while
   * tools that write seconds allow spaces in a label.
   */
  static String label(String rest, boolean htkTimes) {
    if (rest.startsWith("\"")) {
      for (int at = 1; at < rest.length(); at += rest.charAt(at) == '\\' ? 2 : 1) {
        if (rest.charAt(at) == '"') {
          return unescape(rest.substring(1, at));
        }
      }
    }
    List<String> words = Lines.words(rest, 3);
    if (words.isEmpty()) {
      return "";
    }
    boolean scored =
        words.size() > 1
            && words.get(1).contains(".")
            && !Double.isNaN(Numbers.parse(words.get(1)));
    return htkTimes || scored ? unescape(words.get(0)) : rest;
  }

  static String unescape(String text) {
    if (text.indexOf('\\') < 0) {
      return text;
    }
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    for (int at = 0; at < bytes.length; at++) {
      boolean escape = bytes[at] == '\\' && at + 1 < bytes.length;
      if (escape && isOctal(bytes, at + 1) && isOctal(bytes, at + 2) && isOctal(bytes, at + 3)) {
        plain.write(Integer.parseInt(new String(bytes, at + 1, 3, StandardCharsets.US_ASCII), 8));
        at += 3;
      } else if (escape && "\\\"'".indexOf(bytes[at + 1]) >= 0) {
        plain.write(bytes[++at]);
      } else {
        plain.write(bytes[at]);
      }
    }
    return plain.toString(StandardCharsets.UTF_8);
  }

  /** A label as it stands, or in quotes if HTK would misread it. */
  public static String write(String label) {
    boolean plain =
        label
            .chars()
            .allMatch(
                c -> c > ' ' && c != '"' && c != '\'' && c != '\\' && !Character.isSpaceChar(c));
    return plain && !label.isEmpty() ? label : quoted(label);
  }

  public static String quoted(String text) {
    String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\n", "\\012").replace("\r", "\\015") + '"';
  }

  private static boolean isOctal(byte[] bytes, int at) {
    return at < bytes.length && bytes[at] >= '0' && bytes[at] <= '7';
  }
}
