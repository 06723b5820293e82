package dev.earmark.cli;

import java.util.List;

/** Options that stand under one heading in the help. Commands may share a group. */
record OptionGroup(String title, List<Option<?>> options) {
  static OptionGroup of(String title, Option<?>... options) {
    return new OptionGroup(title, List.of(options));
  }
}
