package dev.earmark.internal.feature;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** Groups a stream of parts into stretches, each with some of the parts on either side of it. */
final class Stretches<P> implements Iterator<Stretches.Stretch<P>> {
  /** The parts from {@code from} up to {@code to} are its own, and the rest are their context. */
  record Stretch<P>(List<P> parts, int from, int to) {}

  private final Iterator<P> source;
  private final int length;
  private final int context;
  private final List<P> held = new ArrayList<>();
  private int from;

  /** The length and the context count parts. The context is short only at the stream's ends. */
  Stretches(Iterator<P> source, int length, int context) {
    this.source = source;
    this.length = length;
    this.context = context;
  }

  @Override
  public boolean hasNext() {
    while (held.size() - from - length < context && source.hasNext()) {
      held.add(source.next());
    }
    return from < held.size();
  }

  @Override
  public Stretch<P> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    // With nothing after them, the last parts go along, so that none is left on its own.
    int to = source.hasNext() ? from + length : held.size();
    Stretch<P> stretch = new Stretch<>(List.copyOf(held), from, to);
    from = Math.min(to, context);
    held.subList(0, to - from).clear();
    return stretch;
  }
}
