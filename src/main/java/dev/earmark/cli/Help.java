package dev.earmark.cli;

import java.util.Comparator;
import java.util.List;

/** The help texts, made from the commands' own definitions. */
final class Help {
  private static final int WIDTH = 80;
  private static final int OPTION_WIDTH = 26;
  private static final int COMMAND_WIDTH = 14;

  private Help() {}

  static String overview() {
    StringBuilder text = new StringBuilder();
    text.append("Earmark models, scores and tags speech with GMM-HMMs and CRFs.\n\n");
    text.append("Usage: earmark COMMAND [OPTIONS] INPUT...\n\nCommands:\n");
    for (String name : Commands.names()) {
      entry(text, name, Commands.named(name).usage().summary(), COMMAND_WIDTH);
    }
    return text
        + """

        An INPUT is an audio file, a frame matrix (.npy or .csv), a folder, or - for
        standard input.

        Start with:
          earmark analyze recordings/ -o results/

        "earmark COMMAND -h" shows a command's main options, "--help" all of them,
        and "earmark --version" the version.
        """;
  }

  /** In brief, it fits one screen. */
  static String of(String name, Usage usage, boolean brief) {
    StringBuilder text = new StringBuilder();
    String head = "Usage: earmark " + name + " ";
    wrap(text.append(head), usage.synopsis(), head.length());
    text.append('\n');
    wrap(text, usage.summary() + ". " + (brief ? "" : usage.details()), 0);
    text.append("\nExamples:\n");
    for (String example : usage.examples().subList(0, brief ? 1 : usage.examples().size())) {
      text.append("  ").append(example).append('\n');
    }
    if (brief) {
      List<String> names = List.of(usage.brief().split(" "));
      List<Option<?>> main =
          usage.options().stream()
              .filter(option -> names.contains(option.name()))
              .sorted(Comparator.comparing(option -> names.indexOf(option.name())))
              .toList();
      options(text, main.isEmpty() ? List.of() : List.of(new OptionGroup("Main options", main)));
      return text + "\n\"earmark " + name + " --help\" shows every option.\n";
    }
    options(text, usage.groups());
    options(text, List.of(CommonOptions.GROUP));
    return text.toString();
  }

  private static void options(StringBuilder text, List<OptionGroup> groups) {
    for (OptionGroup group : groups) {
      text.append('\n').append(group.title()).append(":\n");
      for (Option<?> option : group.options()) {
        entry(text, option.synopsis(), option.description(), OPTION_WIDTH);
      }
    }
  }

  private static void entry(StringBuilder text, String term, String meaning, int indent) {
    String head = "  " + term + "  ";
    if (head.length() > indent) {
      text.append(head.stripTrailing()).append('\n');
      head = "";
    }
    text.append(head).append(" ".repeat(indent - head.length()));
    wrap(text, meaning, indent);
  }

  /** Appends words from column {@code indent}, where the text already stands. */
  private static void wrap(StringBuilder text, String paragraph, int indent) {
    int column = indent;
    for (String word : paragraph.strip().split("\\s+", -1)) {
      if (column > indent) {
        boolean fits = column + 1 + word.length() <= WIDTH;
        text.append(fits ? " " : "\n" + " ".repeat(indent));
        column = fits ? column + 1 : indent;
      }
      text.append(word);
      column += word.length();
    }
    text.append('\n');
  }
}
