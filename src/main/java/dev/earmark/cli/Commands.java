package dev.earmark.cli;

import dev.earmark.internal.io.Suggestions;
import dev.earmark.math.InputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The table of commands, in the order of the help. A run sets up only the one that it needs. */
final class Commands {
  private static final Map<String, Supplier<Command>> TABLE = new LinkedHashMap<>();

  static {
    TABLE.put("analyze", AnalyzeCommand::new);
    TABLE.put("features", FeaturesCommand::new);
    TABLE.put("fit", FitCommand::new);
    TABLE.put("fit-crf", FitCrfCommand::new);
    TABLE.put("score", ScoreCommand::new);
    TABLE.put("classify", ClassifyCommand::new);
    TABLE.put("tag", TagCommand::new);
    TABLE.put("align", AlignCommand::new);
    TABLE.put("sample", SampleCommand::new);
    TABLE.put("evaluate", EvaluateCommand::new);
    TABLE.put("inspect", InspectCommand::new);
    TABLE.put("completion", CompletionCommand::new);
  }

  private Commands() {}

  static List<String> names() {
    return List.copyOf(TABLE.keySet());
  }

  /** A message of the library, with each setting that it names spelt as a flag. */
  static String withFlags(String message) {
    return message
        .replace("`output`", "-o")
        .replaceAll("(?<!\\w)`([a-z][a-z0-9-]+( [^`]+)?)`(?!\\w)", "--$1");
  }

  static Command named(String name) {
    Supplier<Command> command = TABLE.get(name);
    if (command == null) {
      throw InputException.of("%s: not a command; %s", name, Suggestions.remedy(name, names()));
    }
    return command.get();
  }
}
