package dev.earmark.cli;

/**
 * A column of a {@link Table}.
 *
 * @param decimals how many places a person sees; CSV and JSON always carry full precision
 */
record Column(String name, boolean numeric, int decimals) {
  static Column text(String name) {
    return new Column(name, false, 0);
  }

  static Column count(String name) {
    return new Column(name, true, 0);
  }

  static Column number(String name, int decimals) {
    return new Column(name, true, decimals);
  }
}
