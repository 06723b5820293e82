package dev.earmark.cli;

import java.util.ArrayList;
import java.util.List;

/** An option, or several. */
interface OptionSet {
  List<Option<?>> options();

  /** These options, less any that has the name of one of the others. */
  default OptionSet without(OptionSet... others) {
    List<String> names = all(others).stream().map(Option::name).toList();
    return () -> options().stream().filter(option -> !names.contains(option.name())).toList();
  }

  static List<Option<?>> all(OptionSet... sets) {
    List<Option<?>> all = new ArrayList<>();
    for (OptionSet set : sets) {
      all.addAll(set.options());
    }
    return all;
  }
}
