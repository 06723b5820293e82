package dev.earmark.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Options that each change one setting of some library options, of type O. */
final class Bindings<O> {
  private record Binding<O, T>(Option<T> option, BiFunction<O, T, O> with) {
    O apply(Arguments arguments, O options) {
      return arguments.apply(options, option, with);
    }
  }

  private final String title;
  private final List<Binding<O, ?>> bindings = new ArrayList<>();

  /** The title heads the options in the help. */
  Bindings(String title) {
    this.title = title;
  }

  <T> Bindings<O> add(Option<T> option, BiFunction<O, T, O> with) {
    bindings.add(new Binding<>(option, with));
    return this;
  }

  /** These options, and others that the command reads itself, for the help. */
  OptionGroup group(Option<?>... others) {
    List<Option<?>> all = new ArrayList<>();
    bindings.forEach(binding -> all.add(binding.option));
    all.addAll(List.of(others));
    return new OptionGroup(title, all);
  }

  /** The library's options, changed by whatever the user gave. */
  O read(Arguments arguments, O defaults) {
    O options = defaults;
    for (Binding<O, ?> binding : bindings) {
      options = binding.apply(arguments, options);
    }
    return options;
  }
}
