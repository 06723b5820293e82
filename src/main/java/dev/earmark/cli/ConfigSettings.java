package dev.earmark.cli;

import dev.earmark.cli.Arguments.Setting;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.store.ConfigFile;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a config file says to one command. A key at the top holds for each command that has such an
 * option, and one under {@code [fit]}, say, for that command alone. Any other key is an error.
 */
final class ConfigSettings {
  /** These act before a config file is read. */
  private static final List<String> FLAGS_ONLY = List.of("config", "help", "spark");

  private ConfigSettings() {}

  static Map<String, Setting> read(Path given, String command) {
    Path file = locate(given);
    Map<String, Option<?>> own = optionsOf(List.of(command));
    Map<String, Setting> settings = new HashMap<>();
    for (ConfigFile.Entry entry : ConfigFile.read(Source.of(file))) {
      String origin = file + ": " + entry.key();
      InputException.require(
          !FLAGS_ONLY.contains(entry.key()),
          "%s cannot stand in a config file; give --%s on the command line",
          origin,
          entry.key());
      Option<?> option = own.get(entry.key());
      boolean specific = entry.table().equals(command);
      if (option == null || !(specific || entry.table().isEmpty())) {
        requireKnown(file, entry);
      } else if (specific || !settings.containsKey(entry.key())) {
        settings.put(
            entry.key(), new Setting(option, origin, values(entry, option, file), !specific));
      }
    }
    return settings;
  }

  /** A bare name that is no file here may be a preset's, among the presets. */
  private static Path locate(Path given) {
    if (given.getParent() != null || Files.isRegularFile(given)) {
      return given;
    }
    String name = given.toString();
    Path preset = presets().resolve(name.endsWith(".toml") ? name : name + ".toml");
    return Files.exists(preset) ? preset : given;
  }

  /** The folder config, beside the folder that holds the jar. */
  private static Path presets() {
    String named = System.getProperty("earmark.presets");
    try {
      return named != null
          ? Path.of(named)
          : Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI())
              .resolve("../../config")
              .normalize();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<String> values(ConfigFile.Entry entry, Option<?> option, Path file) {
    if (option.kind() != Option.Kind.INPUT && option.kind() != Option.Kind.OUTPUT) {
      return entry.values();
    }
    List<String> paths = new ArrayList<>();
    for (String value : entry.values()) {
      try {
        paths.add(file.resolveSibling(Option.readPath(value)).toString());
      } catch (InputException fault) {
        throw fault.in(file + ": " + entry.key());
      }
    }
    return paths;
  }

  private static void requireKnown(Path file, ConfigFile.Entry entry) {
    String table = entry.table();
    List<String> commands = Commands.names();
    if (!table.isEmpty() && !commands.contains(table)) {
      throw InputException.of(
          "%s: [%s] is not a command; %s", file, table, Suggestions.remedy(table, commands));
    }
    var known = optionsOf(table.isEmpty() ? commands : List.of(table)).keySet();
    if (!known.contains(entry.key())) {
      String nearest = Suggestions.nearest(entry.key(), known);
      throw InputException.of(
          "%s: %s is not an option%s; %s",
          file,
          entry.key(),
          table.isEmpty() ? "" : " of " + table,
          nearest == null ? "keys are the long option names" : "did you mean " + nearest + "?");
    }
  }

  private static Map<String, Option<?>> optionsOf(List<String> commands) {
    Map<String, Option<?>> options = new LinkedHashMap<>();
    for (String command : commands) {
      for (Option<?> option : Commands.named(command).usage().options()) {
        options.putIfAbsent(option.name(), option);
      }
    }
    return options;
  }
}
