package dev.earmark.io;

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
    // Java's own syntax also allows "1f", "1d" and hexadecimal, which in a user's file are words.
    if (text.isEmpty() || text.length() > 400 || text.indexOf('x') >= 0 || text.indexOf('X') >= 0) {
      return Double.NaN;
    }
    char last = text.charAt(text.length() - 1);
    if (last != '.' && (last < '0' || last > '9')) {
      return Double.NaN;
    }
    try {
      return NumberInput.parseDouble(text.replace(',', '.').replace('\u2212', '-'), true);
    } catch (NumberFormatException notANumber) {
      return Double.NaN;
    }
  }
}
