package dev.earmark.task;

import dev.earmark.corpus.Entry;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.Input;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the work on a corpus runs: on this machine's threads, or on a cluster. */
public interface Engine extends AutoCloseable {
  /** A job on one entry. What it captures and returns must be serializable. */
  @FunctionalInterface
  interface Work<R> extends Serializable {
    R apply(Entry entry, Listener listener);
  }

  /** This machine's threads. Training frames that do not fit in the heap wait on disk. */
  static Engine local() {
    return new LocalEngine();
  }

  /** Whether the work runs in this process. */
  default boolean isLocal() {
    return true;
  }

  /** Runs a job on each entry, and gives the outcomes in order, not far ahead of the reader. */
  <R> Iterator<Outcome<R>> map(List<Entry> entries, Work<R> work);

  /**
   * Makes the training sequences of the entries once, and keeps them for many passes. Close the
   * result. The shards depend on the entries alone, so every engine gives the same.
   *
   * @param skipBad whether a bad entry is only a warning
   */
  <A> Shards<Batch<A>> load(
      List<Entry> entries, Loader<A> loader, boolean skipBad, Listener listener);

  /** The front end for the entries, or null if they are all matrices. */
  default @Nullable FrontEnd resolve(FrontEndOptions options, List<Entry> entries) {
    List<Input> inputs = new ArrayList<>();
    for (Entry entry : entries) {
      Input input = Outcome.of(entry, (own, listener) -> own.input()).value();
      if (input != null) {
        inputs.add(input);
      }
    }
    return options.resolve(inputs);
  }

  @Override
  default void close() {}
}
