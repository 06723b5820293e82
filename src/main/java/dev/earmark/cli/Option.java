package dev.earmark.cli;

import dev.earmark.internal.io.Suggestions;
import dev.earmark.math.InputException;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One option. Its flag, its config key, its help, its completion and its row in the manual all come
 * from this definition.
 *
 * @param name the long name without dashes, which is also the config key
 * @param letter the short name, if there is one
 * @param placeholder what the help shows for the value; empty for a flag
 * @param choices the words that the value may be; empty if it is free
 * @param fallback the default, as a user would type it
 */
record Option<T>(
    String name,
    @Nullable String letter,
    String placeholder,
    String help,
    Kind kind,
    List<String> choices,
    @Nullable String fallback,
    Function<String, T> reader)
    implements OptionSet {

  /** What stands after the option's name. A path in a config file is relative to that file. */
  enum Kind {
    FLAG,
    VALUE,
    INPUT,
    OUTPUT
  }

  /** An option whose reader throws {@link InputException} at a value that it cannot take. */
  static <T> Option<T> of(
      String name, String placeholder, String help, Function<String, T> reader) {
    return new Option<>(name, null, placeholder, help, Kind.VALUE, List.of(), null, reader);
  }

  /** A switch that is off unless given. {@code --no-NAME} turns it off over a config file. */
  static Option<Boolean> flag(String name, String help) {
    return new Option<>(name, null, "", help, Kind.FLAG, List.of(), "false", Option::readBoolean);
  }

  static Option<Integer> integer(String name, String help) {
    return of(name, "N", help, Option::readInteger);
  }

  static Option<Double> number(String name, String placeholder, String help) {
    return of(name, placeholder, help, Option::readNumber);
  }

  static Option<String> text(String name, String placeholder, String help) {
    return of(name, placeholder, help, Function.identity());
  }

  /** A file or folder that the command reads, and so never overwrites. */
  static Option<Path> path(String name, String placeholder, String help) {
    return new Option<>(
        name, null, placeholder, help, Kind.INPUT, List.of(), null, Option::readPath);
  }

  /** A file or folder that the command writes. */
  static Option<Path> output(String name, String placeholder, String help) {
    return new Option<>(
        name, null, placeholder, help, Kind.OUTPUT, List.of(), null, Option::readPath);
  }

  /** One of some lower-case words. */
  static Option<String> oneOf(String name, List<String> words, String help) {
    return listed(name, words, words, help);
  }

  /** One of an enum's constants, typed in lower case with hyphens: {@code left-right}. */
  static <E extends Enum<E>> Option<E> choice(String name, E[] constants, String help) {
    List<String> words = new ArrayList<>();
    for (E constant : constants) {
      words.add(Suggestions.spelling(constant));
    }
    return listed(name, words, List.of(constants), help);
  }

  @Override
  public List<Option<?>> options() {
    return List.of(this);
  }

  Option<T> withLetter(char shortName) {
    return new Option<>(
        name, String.valueOf(shortName), placeholder, help, kind, choices, fallback, reader);
  }

  /** This option with a default, which the help shows and {@link Arguments#get} returns. */
  Option<T> withDefault(T value) {
    String typed =
        value instanceof Enum<?> constant ? Suggestions.spelling(constant) : String.valueOf(value);
    return new Option<>(name, letter, placeholder, help, kind, choices, typed, reader);
  }

  /** The option as the help shows it: {@code -o, --output DIR}. */
  String synopsis() {
    return ((letter == null ? "" : "-" + letter + ", ") + "--" + name + " " + placeholder).strip();
  }

  /** The help with the default. */
  String description() {
    return fallback == null || kind == Kind.FLAG ? help : help + " (default: " + fallback + ")";
  }

  static int readInteger(String text) {
    try {
      return Integer.parseInt(text.strip());
    } catch (NumberFormatException fault) {
      throw InputException.causedBy(
          fault, "needs a whole number under 2147483648, got \"%s\"", text);
    }
  }

  static double readNumber(String text) {
    try {
      // Unlike Double.parseDouble, this refuses NaN, Infinity and suffixes such as "1f".
      double value = new BigDecimal(text.strip()).doubleValue();
      InputException.require(Double.isFinite(value), "%s is too large", text);
      return value;
    } catch (NumberFormatException fault) {
      throw InputException.causedBy(fault, "needs a number such as 0.5, got \"%s\"", text);
    }
  }

  static Path readPath(String text) {
    InputException.require(!text.isEmpty(), "needs a path, got an empty word");
    try {
      return Path.of(text);
    } catch (InvalidPathException fault) {
      throw InputException.causedBy(
          fault, "%s: not a valid path; if it has accents, use a UTF-8 locale", text);
    }
  }

  private static boolean readBoolean(String text) {
    boolean on = text.equalsIgnoreCase("true");
    InputException.require(
        on || text.equalsIgnoreCase("false"), "needs true or false, got \"%s\"", text);
    return on;
  }

  private static <T> Option<T> listed(
      String name, List<String> words, List<T> values, String help) {
    Function<String, T> reader =
        text -> {
          int index = words.indexOf(text.strip().toLowerCase(Locale.ROOT).replace('_', '-'));
          if (index < 0) {
            throw InputException.of("\"%s\" is not one of %s", text, String.join(", ", words));
          }
          return values.get(index);
        };
    return new Option<>(name, null, String.join("|", words), help, Kind.VALUE, words, null, reader);
  }
}
