package dev.earmark.cli;

import dev.earmark.cli.Arguments.Setting;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.math.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** Turns the words after a command's name, and the config files they name, into arguments. */
final class ArgumentParser {
  private static final String NEGATION = "no-";

  private final String command;
  private final Map<String, Option<?>> options = new LinkedHashMap<>();

  ArgumentParser(String command, List<Option<?>> options) {
    this.command = command;
    for (Option<?> option : options) {
      if (this.options.put(option.name(), option) != null) {
        throw new IllegalStateException(command + " has two options named " + option.name());
      }
    }
  }

  /** Every value is read once here, so that a mistake shows before any work is done. */
  Arguments parse(List<String> words) {
    CommandLine line = tokenize(words);
    Map<String, Setting> flags = new HashMap<>();
    for (org.apache.commons.cli.Option found : line.getOptions()) {
      String name = found.getLongOpt();
      boolean negated = !options.containsKey(name);
      Option<?> option = options.get(negated ? name.substring(NEGATION.length()) : name);
      if (option != null) {
        Setting setting = new Setting(option, "--" + option.name(), new ArrayList<>(), false);
        Setting earlier = flags.putIfAbsent(option.name(), setting);
        String value = found.hasArg() ? found.getValue() : String.valueOf(!negated);
        (earlier == null ? setting : earlier).values().add(value);
      }
    }
    Map<String, Setting> settings = new HashMap<>();
    for (Path config : new Arguments(flags, List.of()).all(CommonOptions.CONFIG)) {
      settings.putAll(ConfigSettings.read(config, command));
    }
    settings.putAll(flags);
    Arguments arguments = new Arguments(settings, line.getArgList());
    for (Option<?> option : options.values()) {
      arguments.all(option);
    }
    return arguments;
  }

  private CommandLine tokenize(List<String> words) {
    Options known = new Options();
    for (Option<?> option : options.values()) {
      boolean flag = option.kind() == Option.Kind.FLAG;
      known.addOption(option.letter(), option.name(), !flag, "");
      if (flag && !options.containsKey(NEGATION + option.name())) {
        known.addOption(null, NEGATION + option.name(), false, "");
      }
    }
    try {
      return DefaultParser.builder()
          .setAllowPartialMatching(false)
          .setStripLeadingAndTrailingQuotes(false)
          .get()
          .parse(known, words.toArray(new String[0]));
    } catch (UnrecognizedOptionException fault) {
      throw unknown(fault.getOption());
    } catch (MissingArgumentException fault) {
      throw InputException.causedBy(
          fault,
          "--%s: its value is missing; see earmark %s --help",
          fault.getOption().getLongOpt(),
          command);
    } catch (ParseException fault) {
      throw InputException.causedBy(
          fault, "%s; see earmark %s --help", String.valueOf(fault.getMessage()), command);
    }
  }

  private InputException unknown(String word) {
    String name = word.replaceAll("^-+|=.*", "");
    if (options.containsKey(name)) {
      return InputException.of("%s: takes no value; use --%s or --no-%s", word, name, name);
    }
    String nearest = Suggestions.nearest(name, options.keySet());
    return InputException.of(
        "%s: not an option of %s; %s",
        word,
        command,
        nearest != null
            ? "did you mean --" + nearest + "?"
            : "see earmark " + command + " --help (put -- before a file whose name starts with -)");
  }
}
