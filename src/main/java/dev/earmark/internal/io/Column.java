package dev.earmark.internal.io;

/**
 * A column of a {@link Table}.
 *
 * @param decimals how many places a person sees; CSV and JSON always carry full precision
 */
public record Column(String name, boolean numeric, int decimals) {
  public static Column text(String name) {
    return new Column(name, false, 0);
  }

  public static Column count(String name) {
    return new Column(name, true, 0);
  }

  public static Column number(String name, int decimals) {
    return new Column(name, true, decimals);
  }
}
