package dev.earmark.cli;

import java.util.List;

/** Options that stand under one heading in the help. Commands may share a group. */
record OptionGroup(String title, List<Option<?>> options) implements OptionSet {
  static OptionGroup of(String title, OptionSet... options) {
    return new OptionGroup(title, OptionSet.all(options));
  }
}
