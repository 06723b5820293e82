package dev.earmark.internal.io;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;

/** Numbers as text, the same in every locale. */
public final class Numbers {
  private Numbers() {}

  /** The shortest text that reads back as the same double. */
  public static String text(double value) {
    return NumberOutput.toString(value, true);
  }

  /** The shortest text that reads back as the same float. */
  public static String text(float value) {
    return NumberOutput.toString(value, true);
  }

  /** A finite number with full precision, and with no exponent or trailing zero. */
  public static String plain(double value) {
    String text = text(value + 0.0);
    if (text.indexOf('E') >= 0) {
      return new BigDecimal(text).stripTrailingZeros().toPlainString();
    }
    return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
  }

  /** Reads a number with a decimal point or a decimal comma. Anything else gives NaN. */
  public static double parse(String text) {
    char[] chars = text.replace(',', '.').replace('\u2212', '-').toCharArray();
    return text.endsWith(",") ? Double.NaN : parse(chars, 0, chars.length);
  }

  /** Reads a number with a decimal point from part of an array. Anything else gives NaN. */
  public static double parse(char[] text, int from, int to) {
    // Java's own syntax also allows "1f", "1d" and hexadecimal, which in a user's file are words.
    if (to <= from || to - from > 400 || !isDigitOrPoint(text[to - 1])) {
      return Double.NaN;
    }
    int first = text[from] == '-' || text[from] == '+' ? from + 1 : from;
    if (!isDigitOrPoint(text[first]) || (first + 1 < to && (text[first + 1] | ' ') == 'x')) {
      return Double.NaN;
    }
    try {
      return NumberInput.parseDouble(text, from, to - from, true);
    } catch (NumberFormatException notANumber) {
      return Double.NaN;
    }
  }

  private static boolean isDigitOrPoint(char c) {
    return c == '.' || (c >= '0' && c <= '9');
  }
}
