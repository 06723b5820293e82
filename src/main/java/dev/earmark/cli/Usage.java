package dev.earmark.cli;

import java.util.ArrayList;
import java.util.List;

/**
 * How a command is called.
 *
 * @param synopsis what follows the command's name: {@code -m MODEL INPUT...}
 * @param summary one short line, for the list of commands
 * @param details a paragraph for the command's own help
 * @param brief the names of the options that most people need, between spaces, for {@code -h}
 * @param groups its options, without the {@link CommonOptions#GROUP common ones}
 * @param examples whole command lines, each starting with {@code earmark}
 */
record Usage(
    String synopsis,
    String summary,
    String details,
    String brief,
    List<OptionGroup> groups,
    List<String> examples) {

  /** Every option that the command takes. */
  List<Option<?>> options() {
    List<Option<?>> options = new ArrayList<>();
    for (OptionGroup group : groups) {
      options.addAll(group.options());
    }
    options.addAll(CommonOptions.GROUP.options());
    return options;
  }
}
