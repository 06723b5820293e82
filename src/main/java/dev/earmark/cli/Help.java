package dev.earmark.cli;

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

        "earmark COMMAND --help" shows a command's options and examples, and
        "earmark --version" the version.
        """;
  }

  static String of(String name, Usage usage) {
    StringBuilder text = new StringBuilder();
    text.append("Usage: earmark ").append(name).append(' ').append(usage.synopsis()).append("\n\n");
    wrap(text, usage.summary() + ". " + usage.details(), 0);
    text.append("\nExamples:\n");
    for (String example : usage.examples()) {
      text.append("  ").append(example).append('\n');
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
