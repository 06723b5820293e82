package dev.earmark.cli;

import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** What the user asked of a command: a flag beats a config file, which beats the default. */
final class Arguments {
  /**
   * An option's values as they were typed, and the flag or the config key that gave them.
   *
   * @param shared whether it stands at the top of a config file, for any command that can use it
   */
  record Setting(Option<?> option, String origin, List<String> values, boolean shared) {}

  private final Map<String, Setting> settings;
  private final List<String> operands;
  private final Map<String, Source> sources = new HashMap<>();

  Arguments(Map<String, Setting> settings, List<String> operands) {
    this.settings = settings;
    this.operands = operands;
  }

  /** The words that are not options: the inputs, as the user typed them. */
  List<String> operands() {
    return operands;
  }

  /** Whether a flag or a config file gave the option. */
  boolean has(Option<?> option) {
    return settings.containsKey(option.name());
  }

  /** The value given, or else the default. An option with neither is refused as missing. */
  <T> T get(Option<T> option) {
    Optional<T> given = find(option);
    if (given.isPresent()) {
      return given.get();
    }
    String fallback = option.fallback();
    if (fallback == null) {
      String flag = option.letter() == null ? "--" + option.name() : "-" + option.letter();
      throw InputException.of(
          "%s %s is missing; add it, or see --help", flag, option.placeholder());
    }
    return option.reader().apply(fallback);
  }

  /** The last value given, never the default. */
  <T> Optional<T> find(Option<T> option) {
    List<T> values = all(option);
    return values.isEmpty() ? Optional.empty() : Optional.of(values.get(values.size() - 1));
  }

  /** Every value of an option that may be repeated. */
  <T> List<T> all(Option<T> option) {
    Setting setting = settings.get(option.name());
    if (setting == null) {
      return List.of();
    }
    List<T> values = new ArrayList<>();
    for (String text : setting.values()) {
      try {
        values.add(option.reader().apply(text));
      } catch (InputException fault) {
        throw fault.in(setting.origin());
      }
    }
    return values;
  }

  /** Every value of an option as it was typed. As a path, a URI would lose one of its slashes. */
  List<String> typed(Option<?> option) {
    Setting setting = settings.get(option.name());
    return setting == null ? List.of() : setting.values();
  }

  /** The paths that all the options of one kind were given, as they were typed. */
  List<String> paths(Option.Kind kind) {
    List<String> paths = new ArrayList<>();
    for (Setting setting : new TreeMap<>(settings).values()) {
      paths.addAll(setting.option().kind() == kind ? setting.values() : List.of());
    }
    return paths;
  }

  /** A local file, folder or pipe. A pipe can be read only once, so each path has one source. */
  Source source(String path) {
    return sources.computeIfAbsent(path, Source::parse);
  }

  /** Refuses the first of these options that was given: it has no effect {@code where}. */
  void refuse(String where, OptionSet... options) {
    for (Option<?> option : OptionSet.all(options)) {
      if (has(option)) {
        throw InputException.noEffect(option.name(), where);
      }
    }
  }

  /**
   * Forgets a setting that a config file offers to all commands. False if it is no such setting.
   */
  boolean withdraw(String name) {
    Setting setting = settings.get(name);
    return setting != null && setting.shared() && settings.remove(name, setting);
  }

  /**
   * Changes a record of options if the user gave this one: {@code apply(options, STATES,
   * HmmOptions::withStates)}. A refusal names the flag or the config key.
   */
  <O, T> O apply(O options, Option<T> option, BiFunction<O, T, O> with) {
    Setting setting = settings.get(option.name());
    Optional<T> value = find(option);
    try {
      return value.isPresent() ? with.apply(options, value.get()) : options;
    } catch (InputException fault) {
      throw setting == null ? fault : fault.in(setting.origin());
    }
  }
}
