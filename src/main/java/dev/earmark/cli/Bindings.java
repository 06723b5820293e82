package dev.earmark.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Options that each change one setting of some library options, of type O. */
final class Bindings<O> implements OptionSet {
  private final List<Option<?>> options = new ArrayList<>();
  private final List<BiFunction<Arguments, O, O>> changes = new ArrayList<>();

  <T> Bindings<O> add(Option<T> option, BiFunction<O, T, O> with) {
    options.add(option);
    changes.add((arguments, settings) -> arguments.apply(settings, option, with));
    return this;
  }

  @Override
  public List<Option<?>> options() {
    return options;
  }

  /** The library's options, changed by whatever the user gave. */
  O read(Arguments arguments, O defaults) {
    O settings = defaults;
    for (BiFunction<Arguments, O, O> change : changes) {
      settings = change.apply(arguments, settings);
    }
    return settings;
  }
}
