package dev.earmark.task;

import dev.earmark.corpus.Entry;
import dev.earmark.math.Listener;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;

/** The results of some work on entries, with a listener told of each as it is read. */
final class Stage<R> implements Iterator<Result<R>> {
  private final String name;
  private final List<Entry> entries;
  private final Listener listener;
  private final Supplier<Result<R>> results;
  private int done;

  Stage(Engine engine, String name, List<Entry> entries, Engine.Work<R> work, Listener listener) {
    this.name = name;
    this.entries = entries;
    this.listener = listener;
    boolean alone = entries.size() == 1 && engine.isLocal();
    listener.progress(name, 0, alone ? 0 : entries.size());
    // A lone input reports its own progress, which a result would not carry.
    Engine.Work<R> heard = (entry, collector) -> work.apply(entry, listener);
    results = alone ? () -> Result.of(entries.get(0), heard) : engine.map(entries, work)::next;
  }

  @Override
  public boolean hasNext() {
    return done < entries.size();
  }

  @Override
  public Result<R> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Result<R> result = results.get();
    result.warnings().forEach(listener::warn);
    if (result.fault() != null) {
      listener.failed(result.fault());
    }
    listener.progress(name, ++done, entries.size());
    return result;
  }
}
